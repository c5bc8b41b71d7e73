#include "store/text_decoder.hpp"

#include <random>

#include "model/text.hpp"
#include "store/fixtures.hpp"

namespace cwo::store {
namespace {

constexpr std::string_view plain_text = "a = \"Zoë 测 🙂\"\nb\n";

std::vector<std::string> savings_of_plain_text() {
    return {std::string(plain_text),
            "\uFEFFa = \"Zoë 测 🙂\"\r\nb\r\n",
            "a = \"Zoë 测 🙂\"\rb\r",
            utf16(u"\uFEFFa = \"Zoë 测 🙂\"\r\nb\r\n"),
            utf16(u"\uFEFFa = \"Zoë 测 🙂\"\r\nb\r\n", true),
            utf16(u"a = \"Zoë 测 🙂\"\nb\n"),
            utf16(u"a = \"Zoë 测 🙂\"\nb\n", true)};
}

TEST(TextDecoder, EveryWayOfSavingGivesTheSameText) {
    for (const std::string& saved : savings_of_plain_text()) EXPECT_EQ(decode_text(saved), plain_text);
}

TEST(TextDecoder, FileMayArriveAByteAtATime) {
    for (const std::string& saved : savings_of_plain_text()) {
        TextDecoder decoder;
        std::string out;
        for (const char& byte : saved) decoder.append(out, {&byte, 1});
        decoder.finish(out);
        EXPECT_EQ(out, plain_text);
    }
}

TEST(TextDecoder, TinyFilesAreRead) {
    EXPECT_EQ(decode_text(""), "");
    EXPECT_EQ(decode_text("a"), "a");
    EXPECT_EQ(decode_text("\xFF\xFE"), "");
    EXPECT_EQ(decode_text("\xEF\xBB\xBF"), "");
}

TEST(TextDecoder, WhatCannotBeReadIsMarkedAndSpoilsNoOtherLine) {
    EXPECT_EQ(decode_text("Zo\xEB\nZoë"), "Zo\uFFFD\nZoë");
    EXPECT_EQ(decode_text(utf16(u"\uFEFFa\xD83Dz\xDE42")), "a\uFFFDz\uFFFD");
    EXPECT_EQ(decode_text(utf16(u"\uFEFFab") + "c"), "ab\uFFFD");
}

TEST(TextDecoder, AnyBytesGiveValidUtf8) {
    std::seed_seq seed{1};
    std::mt19937 random(seed);
    for (int round = 0; round < 2000; ++round) {
        std::string bytes = round % 2 == 0 ? "" : "\xFF\xFE";
        for (auto count = random() % 24; count > 0; --count) bytes += static_cast<char>(random());
        ASSERT_TRUE(is_utf8(decode_text(bytes))) << "round " << round;
    }
}

}  // namespace
}  // namespace cwo::store
