#include "store/recording_reader.hpp"

#include <array>
#include <charconv>

#include "model/log.hpp"
#include "wire/json.hpp"

namespace cwo::store {

RecordingReader::RecordingReader(std::istream& in, std::string name) : in_(in), name_(std::move(name)) {}

std::optional<wire::Packet> RecordingReader::next() {
    while (const auto line = next_line()) {
        auto decoded = wire::decode_line(*line, wire::Origin::file);
        if (const auto* bad = std::get_if<wire::BadLine>(&decoded)) {
            const bool torn = !line_complete_ && bad->code == wire::code::bad_json && line_number_ > 1;
            if (!torn) fail(bad->message);
            log::warning("{}, line {}: the last line is cut short, and was passed over.", name_, line_number_);
        } else if (auto& packet = std::get<wire::Packet>(decoded); std::holds_alternative<wire::Ignored>(packet)) {
            check_format(*line);
        } else {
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

// The line is valid JSON of a type that the protocol does not know.
void RecordingReader::check_format(std::string_view line) const {
    constexpr std::string_view key = R"("format")";
    const std::size_t key_at = line.find(key);
    if (key_at == std::string_view::npos || line.find(R"("recording")") == std::string_view::npos) return;
    line.remove_prefix(line.find_first_not_of(": \t", key_at + key.size()));
    int format = 0;
    std::from_chars(line.data(), line.data() + line.size(), format);
    if (format > recording_format) {
        fail(fmt::format("format {} is from a newer Commonwealth Online; this one reads format {}", format,
                         recording_format));
    }
}

void RecordingReader::fail(std::string_view problem) const {
    throw FileError(fmt::format("{}, line {}: {}", name_, line_number_, problem));
}

}  // namespace cwo::store
