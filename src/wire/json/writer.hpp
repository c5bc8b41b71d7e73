#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "model/form.hpp"

namespace cwo::wire {

// Appends compact JSON, and puts in the commas. Boost's serialiser would write 1.5 as 1.5E0, and needs a document
// first.
class JsonWriter {
public:
    explicit JsonWriter(std::string& out) : out_(out) {}

    JsonWriter& key(std::string_view name);  // One of our own names: it is not escaped.
    void text(std::string_view value);
    void boolean(bool value);
    void whole(std::uint64_t value);
    void real(double value);  // The shortest digits that read back alike, never in a locale's form.
    void real(float value);
    void hex(std::uint32_t value);
    void form(const FormRef& value);  // "" for none.

    template <typename Members>
    void object(const Members& write_members) {
        begin_value() += '{';
        first_ = true;
        write_members();
        out_ += '}';
        first_ = false;
    }

    template <typename Range, typename WriteEntry>
    void list(const Range& entries, WriteEntry write_entry) {
        begin_value() += '[';
        first_ = true;
        for (const auto& entry : entries) write_entry(entry);
        out_ += ']';
        first_ = false;
    }

private:
    std::string& begin_value();

    std::string& out_;
    bool first_ = true;
};

}  // namespace cwo::wire
