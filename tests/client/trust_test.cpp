#include "client/trust.hpp"

#include <gtest/gtest.h>

namespace cwo::client {
namespace {

TEST(Trust, CodeOfAnUnverifiedErrorIsKeptOnlyIfItIsOneOfOurs) {
    EXPECT_EQ(failure_of({"visit evil.example", "", true}, {.pin = PublicKey{}}, false).code, "");
    EXPECT_EQ(failure_of({"kicked", "Bye", true}, {.pin = PublicKey{}}, true).detail, "Bye");
}

TEST(Trust, OnlyAReleasedServerThatKeepsItsDoorShutMayLeaveThePasswordUnproven) {
    const Options options{.password = "nuka"};
    EXPECT_FALSE(check_unproven_password(options, {.admitted = false}));
    EXPECT_TRUE(check_unproven_password(options, {.admitted = true}));
    EXPECT_TRUE(check_unproven_password(options, {.admitted = false, .capabilities = wire::our_capabilities}));
}

}  // namespace
}  // namespace cwo::client
