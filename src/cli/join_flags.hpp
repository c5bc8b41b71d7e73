#pragma once

#include <string>

#include "cli/command.hpp"
#include "client/options.hpp"

namespace cwo::cli {

// Which server to join, with what password, and where its key is remembered.
class JoinFlags {
public:
    void add_to(CLI::App& command);

    // Without an identity. Throws UsageError.
    client::Options options() const;

private:
    std::string address_ = "127.0.0.1:7777";
    std::string password_;
    std::string data_;
};

}  // namespace cwo::cli
