#include "plugin/wording.hpp"

#include <gmock/gmock.h>

#include "wire/packets.hpp"

namespace cwo::plugin {
namespace {

std::string words_for_error(std::string_view code, const std::string& message) {
    return in_words(client::Lost{{}, {client::Failure::Cause::server_error, message, std::string(code)}, true});
}

TEST(Wording, ServersWordsForAProgrammerAreReplacedAndItsOthersAreKept) {
    using testing::HasSubstr;
    for (const std::string_view code : {wire::code::timeout, wire::code::rate_limit, wire::code::protocol}) {
        EXPECT_THAT(words_for_error(code, "The client went silent."),
                    testing::AllOf(testing::ContainsRegex("[Yy]our game"), testing::Not(HasSubstr("client"))));
    }
    EXPECT_THAT(words_for_error(wire::code::shutdown, "Back at nine."), HasSubstr("Back at nine."));
}

}  // namespace
}  // namespace cwo::plugin
