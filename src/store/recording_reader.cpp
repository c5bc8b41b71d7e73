#include "store/recording_reader.hpp"

#include <array>
#include <charconv>
#include <utility>

#include "model/log.hpp"
#include "model/text.hpp"
#include "wire/json.hpp"

namespace cwo::store {
namespace {

// The rest of a valid JSON line from the value of `quoted_key` on; empty when it has no such key.
std::string_view value_after(std::string_view line, std::string_view quoted_key) {
    const std::size_t key_at = line.find(quoted_key);
    if (key_at == std::string_view::npos) return {};
    return line.substr(std::min(line.find_first_not_of(": \t", key_at + quoted_key.size()), line.size()));
}

}  // namespace

RecordingReader::RecordingReader(std::istream& in, std::string name) : in_(in), name_(std::move(name)) {}

std::optional<wire::Packet> RecordingReader::next() {
    while (const auto line = next_line()) {
        std::vector<wire::LeftOut> left_out;
        auto decoded = wire::decode_line(*line, wire::Origin::file, &left_out);
        if (const auto* bad = std::get_if<wire::BadLine>(&decoded)) {
            const bool cut = !line_complete_ || !trimmed(*line).ends_with('}');
            if (!cut || bad->code != wire::code::bad_json || line_number_ == 1 || !only_blanks_follow())
                fail(bad->message);
            log::warning("{}, line {}: the last line is cut short, and was passed over.", name_, line_number_);
        } else if (auto& packet = std::get<wire::Packet>(decoded); std::holds_alternative<wire::Ignored>(packet)) {
            check_ignored(*line);
        } else {
            for (const auto& [field, reason] : left_out)
                warn_once(field, fmt::format("this and any other bad {} is passed over: {}.", field, reason));
            return std::move(packet);
        }
    }
    return std::nullopt;
}

std::optional<std::string_view> RecordingReader::next_line() {
    std::size_t end = text_.find('\n', start_);
    while (end == std::string::npos && !ended_ && text_.size() - start_ <= wire::max_line_bytes) {
        refill();
        end = text_.find('\n', start_);
    }
    if (start_ == text_.size()) return std::nullopt;
    ++line_number_;
    line_complete_ = end != std::string::npos;
    const auto line = std::string_view(text_).substr(start_, end - start_);
    if (line.size() > wire::max_line_bytes) fail("the line is longer than 64 KiB");
    start_ = line_complete_ ? end + 1 : text_.size();
    return line;
}

// An editor adds a newline to a torn file when it saves it.
bool RecordingReader::only_blanks_follow() {
    const std::uint64_t number = line_number_;
    auto line = next_line();
    while (line && trimmed(*line).empty()) line = next_line();
    line_number_ = number;
    return !line;
}

void RecordingReader::refill() {
    text_.erase(0, start_);
    start_ = 0;
    std::array<char, 4096> block{};
    in_.read(block.data(), block.size());
    if (in_.bad()) fail("the file cannot be read any further");
    const auto size = static_cast<std::size_t>(in_.gcount());
    bytes_read_ += size;
    decoder_.append(text_, {block.data(), size});
    ended_ = !in_;
    if (ended_) decoder_.finish(text_);
}

// The protocol lets such lines pass in silence, but in a file they are more likely a slip.
void RecordingReader::check_ignored(std::string_view line) {
    const std::string_view format_text = value_after(line, R"("format")");
    if (value_after(line, R"("type")").starts_with(R"("recording")")) {
        int format = 0;
        std::from_chars(format_text.data(), format_text.data() + format_text.size(), format);
        if (format <= recording_format) return;
        fail(fmt::format("format {} is from a newer Commonwealth Online; this one reads format {}", format,
                         recording_format));
    }
    if (line.find('{') != std::string_view::npos)
        warn_once("type", R"(this and other lines of an unknown type are passed over. A pose has "type":"transform".)");
}

void RecordingReader::warn_once(std::string_view subject, std::string_view warning) {
    if (warned_of_.emplace(subject).second) log::warning("{}, line {}: {}", name_, line_number_, warning);
}

void RecordingReader::fail(std::string_view problem) const {
    throw FileError(fmt::format("{}, line {}: {}", name_, line_number_, problem));
}

}  // namespace cwo::store
