#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cwo::wire {

// Cuts a byte stream into lines, holding at most one unfinished line of max_line_bytes.
class LineBuffer {
public:
    // Takes bytes off the front of `input` up to the next newline, and returns that line without it. Empty when
    // `input` ran out first, or the line is too long. The result is valid until the next call.
    std::optional<std::string_view> take_line(std::string_view& input);

    // Once set, the stream cannot be followed any further.
    bool overflowed() const { return overflowed_; }

private:
    std::string partial_;
    bool partial_returned_ = false;
    bool overflowed_ = false;
};

}  // namespace cwo::wire
