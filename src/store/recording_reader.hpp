#pragma once

#include <algorithm>
#include <cstdint>
#include <istream>
#include <optional>
#include <set>
#include <string>

#include "store/files.hpp"
#include "store/text_decoder.hpp"
#include "wire/packets.hpp"

namespace cwo::store {

// A recording's first line is {"type":"recording","format":1}; a file written by hand needs none.
inline constexpr int recording_format = 1;

// Reads a recording, or any file of JSON packets, one line at a time and as any editor saves it.
class RecordingReader {
public:
    // `name` is for messages. The stream must be binary, and outlive the reader.
    RecordingReader(std::istream& in, std::string name);

    // Empty at the end. Blank lines are passed over, and so, with a warning, are unknown types, bad optional fields and
    // a torn last line. Any other line that cannot be used throws FileError with its number and the reason.
    std::optional<wire::Packet> next();

    // Throws FileError about the line that next() gave last.
    [[noreturn]] void fail(std::string_view problem) const;

    // Logs a warning about that line, unless one on this subject has been logged.
    void warn_once(std::string_view subject, std::string_view warning);

    // About how far into the file that line ends.
    std::uint64_t bytes_used() const {
        return bytes_read_ - std::min<std::uint64_t>(bytes_read_, text_.size() - start_);
    }

private:
    std::optional<std::string_view> next_line();
    bool only_blanks_follow();
    void refill();
    void check_ignored(std::string_view line);

    std::istream& in_;
    std::string name_;
    TextDecoder decoder_;
    std::string text_;  // Decoded and not yet used from `start_` on: at most one line and one block.
    std::size_t start_ = 0;
    bool ended_ = false;
    bool line_complete_ = true;
    std::set<std::string> warned_of_;  // Subjects are our own words, so there are few.
    std::uint64_t line_number_ = 0;
    std::uint64_t bytes_read_ = 0;
};

}  // namespace cwo::store
