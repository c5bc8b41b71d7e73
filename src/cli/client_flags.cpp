#include "cli/client_flags.hpp"

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include "catalog/landmarks.hpp"
#include "cli/console.hpp"
#include "model/limits.hpp"
#include "model/text.hpp"
#include "store/secrets.hpp"
#include "store/typed_path.hpp"

namespace cwo::cli {
namespace {

Vec3 parse_position(std::string_view text) {
    Vec3 position{};
    for (int axis = 0; axis < 3; ++axis) {
        const std::size_t comma = text.find(',');
        const auto value = number_within(text.substr(0, comma), -limits::coordinate, limits::coordinate);
        if (!value || (comma == std::string_view::npos) != (axis == 2))
            throw UsageError("--position needs three numbers within 10,000,000, like --position=-79048,89587,7846");
        position[axis] = *value;
        text.remove_prefix(comma + 1);
    }
    return position;
}

// HEX, or Plugin.esp:HEX for a form that is found by its plugin's name in any load order.
FormRef parse_form(std::string_view flag, std::string_view text) {
    const std::size_t colon = text.rfind(':');
    const std::string_view plugin = colon == std::string_view::npos ? "" : text.substr(0, colon);
    std::string_view digits = text.substr(colon + 1);
    if (digits.starts_with("0x") || digits.starts_with("0X")) digits.remove_prefix(2);
    const auto id = parse_form_id(digits);
    if (!id || plugin.size() > limits::plugin_name_bytes || colon == 0)
        throw UsageError(
            fmt::format("{} needs 1 to 8 hex digits, like 000A36EA, or Plugin.esp:800; not \"{}\"", flag, text));
    if (plugin.empty()) return {*id};
    // JSON clients see the raw ID alone, and get that of a plugin that loads first of its kind.
    const std::uint32_t local = local_id(*id);
    const bool as_given = number(*id) != local || PluginName(plugin) == base_game();
    const std::uint32_t first_of_its_kind = local <= 0xFFF ? 0xFE000000 : 0x01000000;
    return {as_given ? *id : FormId{first_of_its_kind | local}, PluginName(plugin)};
}

const catalog::Landmark& parse_landmark(std::string_view text) {
    constexpr std::size_t most_listed = 8;
    const auto found = catalog::find_landmarks(text);
    if (found.size() == 1) return *found.front();
    if (found.empty())
        throw UsageError(
            fmt::format(R"(--at needs a place on the Commonwealth's map, like "Diamond City"; not "{}")", text));
    std::vector<std::string_view> names;
    for (const catalog::Landmark* each : found)
        if (names.size() < most_listed) names.push_back(each->name);
    throw UsageError(fmt::format("--at \"{}\" could be any of {} places: {}{}", text, found.size(),
                                 fmt::join(names, "; "), found.size() > names.size() ? "; ..." : ""));
}

}  // namespace

void ClientFlags::add_to(CLI::App& command) {
    const auto not_empty = [](const std::string& text) { return std::string(text.empty() ? "it is empty" : ""); };
    join_.add_to(command);
    command.add_option("--cell", cell_, "The cell's form ID, or Plugin.esp:ID; without --worldspace, it is indoors")
        ->check(not_empty)
        ->type_name("HEX");
    command.add_option("--worldspace", worldspace_, "The worldspace's form ID, for a place outdoors")
        ->type_name("HEX")
        ->check(not_empty);
    command.add_option("--position", position_, "Where to stand (Sanctuary, or 0,0,0 indoors)")
        ->type_name("X,Y,Z")
        ->check(not_empty);
    command.add_option("--at", landmark_, "Stand at a place on the Commonwealth's map, like \"Diamond City\"")
        ->type_name("LANDMARK")
        ->check(not_empty)
        ->excludes("--cell", "--worldspace", "--position");
    command.add_option("--name", name_, "The name that others see");
    command.add_flag("--plain", plain_, "Speak plain JSON, without encryption");
    command.add_option("--seconds", seconds_, "Leave after this long")->check(number_between(0, 1e9));
    command.add_option("--identity", identity_, "A key file, made if missing, to be the same player each time")
        ->check(store::objection_to_path)
        ->type_name("FILE");
    command
        .add_option_function<std::vector<std::string>>(
            "--solo-cells", [this](const auto& cells) { solo_cells_ = cells; },
            "Cells in which a player is alone, between commas")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("IDS");
    command.add_option("--latency", latency_ms_, "Imitate a bad network: the delay each way")
        ->type_name("MS")
        ->check(number_between(0, 1000));
    command.add_option("--jitter", jitter_ms_, "Imitate a bad network: vary the delay by up to this")
        ->type_name("MS")
        ->check(number_between(0, 1000));
    command.add_option("--loss", loss_percent_, "Imitate a bad network: lose this share each way")
        ->type_name("PERCENT")
        ->check(number_between(0, 100));
    command.add_flag("--verbose", verbose_, "Log movement and other detail");
}

client::Options ClientFlags::options() const {
    if (name_.size() > limits::name_bytes || !is_utf8(name_))
        throw UsageError(fmt::format("--name must be UTF-8 text of at most {} bytes", limits::name_bytes));
    client::Options options = join_.options();
    options.plain = plain_;
    options.name = name_;
    options.identity =
        has_identity() ? store::load_or_create_keys(store::path_from_utf8(identity_)) : wire::KeyPair::generate();
    return options;
}

net::Impairment ClientFlags::impairment() const {
    return {from_seconds(latency_ms_ / 1000), from_seconds(jitter_ms_ / 1000), loss_percent_ / 100};
}

game::SoloCells ClientFlags::solo_cells() const {
    return solo_cells_ ? game::SoloCells(*solo_cells_) : game::SoloCells();
}

sim::Spot ClientFlags::spot() const {
    sim::Spot spot = sim::sanctuary();
    if (!cell_.empty()) {
        spot.place = {parse_form("--cell", cell_)};
        if (!spot.place.cell) throw UsageError("--cell cannot be zero");
    }
    if (!worldspace_.empty()) spot.place.worldspace = parse_form("--worldspace", worldspace_);
    if (!spot.place.outdoors()) spot.position = {};
    if (!position_.empty()) spot.position = parse_position(position_);
    if (!landmark_.empty()) {
        const catalog::Landmark& landmark = parse_landmark(landmark_);
        spot.position = {landmark.x, landmark.y, landmark.name == "Sanctuary" ? spot.position.z : 0};
    }
    if (cell_.empty() && spot.place.outdoors())
        spot.place.cell = catalog::exterior_cell(spot.position, spot.place.worldspace);
    return spot;
}

void ClientFlags::start_logging() const { console::log_from(verbose_ ? log::Level::debug : log::Level::info); }

}  // namespace cwo::cli
