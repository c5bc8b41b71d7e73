#include "wire/json/writer.hpp"

#include <fmt/compile.h>

#include <array>
#include <utility>

#include "model/text.hpp"
#include "wire/event_data.hpp"
#include "wire/json.hpp"

namespace cwo::wire {
namespace {

constexpr std::string_view hex_digits = "0123456789ABCDEF";

template <typename Number>
std::string_view append_number(std::string& out, Number value) {
    std::array<char, 32> digits;
    const char* end = fmt::format_to(digits.data(), FMT_COMPILE("{}"), value);
    const auto size = static_cast<std::size_t>(end - digits.data());
    return std::string_view(out.append(digits.data(), size)).substr(out.size() - size);
}

// A strictly typed reader wants the point even in a whole number.
template <typename Real>
void append_real(std::string& out, Real value) {
    if (append_number(out, value).find_first_of(".e") == std::string_view::npos) out += ".0";
}

}  // namespace

void append_json_string(std::string& out, std::string_view text) {
    std::string mended;
    if (!is_utf8(text)) text = mended = clipped_utf8(text, text.size());
    out += '"';
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (letter == '"' || letter == '\\') out += '\\';
        if (byte < 0x20)
            out += {'\\', 'u', '0', '0', hex_digits[byte >> 4U], hex_digits[byte & 15U]};
        else
            out += letter;
    }
    out += '"';
}

std::string& JsonWriter::begin_value() {
    if (!std::exchange(first_, false)) out_ += ',';
    return out_;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    begin_value() += '"';
    out_.append(name).append("\":");
    first_ = true;
    return *this;
}

void JsonWriter::text(std::string_view value) { append_json_string(begin_value(), value); }
void JsonWriter::boolean(bool value) { begin_value() += value ? "true" : "false"; }
void JsonWriter::whole(std::uint64_t value) { append_number(begin_value(), value); }
void JsonWriter::real(double value) { append_real(begin_value(), value); }
void JsonWriter::real(float value) { append_real(begin_value(), value); }

void JsonWriter::hex(std::uint32_t value) {
    std::array<char, 10> quoted{};
    quoted.front() = quoted.back() = '"';
    for (std::size_t digit = 8; digit > 0; --digit, value >>= 4U) quoted[digit] = hex_digits[value & 15U];
    begin_value().append(quoted.data(), quoted.size());
}

void JsonWriter::form(const FormRef& value) {
    if (value)
        hex(number(value.id));
    else
        text("");
}

void JsonWriter::raw(std::string_view json) { begin_value() += on_one_line(json); }

void JsonWriter::form(const FormKeys& keys, const FormRef& value) {
    key(keys.id).form(value);
    if (const std::string_view name = take_plugin_name(value); !name.empty()) key(keys.plugin).text(name);
}

std::string_view JsonWriter::take_plugin_name(const FormRef& value) {
    if (!value || !value.plugin.known() || (value.plugin == base_game() && number(value.id) >> 24U == 0)) return {};
    const std::string_view name = value.plugin.text();
    const std::size_t bytes = name.size() + std::string_view(R"(,"plugin":"")").size();
    if (bytes > plugin_room_ || !is_plugin_name(name)) return {};
    plugin_room_ -= bytes;
    return name;
}

}  // namespace cwo::wire
