#include "wire/line_buffer.hpp"

#include <utility>

#include "wire/json.hpp"

namespace cwo::wire {

std::optional<std::string_view> LineBuffer::take_line(std::string_view& input) {
    if (std::exchange(partial_returned_, false)) partial_ = std::string();
    if (overflowed_) return std::nullopt;
    const std::size_t newline = input.find('\n');
    const std::string_view piece = input.substr(0, newline);
    input.remove_prefix(newline == std::string_view::npos ? input.size() : newline + 1);

    const std::size_t carriage_return = (piece.empty() ? partial_.ends_with('\r') : piece.ends_with('\r')) ? 1 : 0;
    overflowed_ = partial_.size() + piece.size() > max_line_bytes + carriage_return;
    if (overflowed_) return std::nullopt;
    if (newline != std::string_view::npos && partial_.empty()) return piece;
    partial_ += piece;
    if (newline == std::string_view::npos) return std::nullopt;
    partial_returned_ = true;
    return partial_;
}

}  // namespace cwo::wire
