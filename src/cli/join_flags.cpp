#include "cli/join_flags.hpp"

#include <CLI/CLI.hpp>

#include "cli/arguments.hpp"
#include "store/pins.hpp"
#include "store/typed_path.hpp"

namespace cwo::cli {

void JoinFlags::add_to(CLI::App& command) {
    command.add_option("address", address_, "HOST, HOST:PORT, [::1]:7777 or an invite")->capture_default_str();
    command.add_option("--password", password_, "The server's password, unless the invite or CWO_PASSWORD has it");
    command.add_option("--data", data_, "The folder that remembers servers' keys")
        ->check(store::objection_to_path)
        ->type_name("DIR");
}

client::Options JoinFlags::options() const {
    client::Options options{.server = address_argument(address_)};
    options.password = password_argument(password_, options.server.password);
    store::use_pins(options, data_.empty() ? store::default_data_folder() : store::path_from_utf8(data_));
    return options;
}

}  // namespace cwo::cli
