#include <CLI/CLI.hpp>

#include "cli/admin_calls.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"

namespace cwo::cli {
namespace {

// Adds the subcommands of `cwo admin`. The one that is chosen leaves what it does in `run`.
class AdminCommands {
public:
    AdminCommands(AdminFlags& flags, std::function<void()>& run) : flags_(flags), run_(run) {}

    void add_to(CLI::App& admin) const {
        add_lists(admin);
        add_orders_about_players(admin);
        order(admin, "say", "Show an announcement to every player", "text", "Up to 512 bytes");
        order(admin, "time", "Move the shared clock forward to a time of day", "hour", "From 00:00 to 23:59");
        order(admin, "weather", "Set the shared weather", "kind",
              "clear, rain, fog, radstorm, a form ID, or auto to let it change by itself");
        command(admin, "reload", "Read the config again, without dropping anyone",
                std::bind_front(give_order, "reload"))
            ->add_option("--from", flags_.new_config,
                         "Send the server this config, when it cannot read the file itself")
            ->type_name("FILE");
        command(admin, "link", "Print the link that opens the panel", print_link);

        CLI::App& moderator = *admin.add_subcommand("moderator", "Give out and revoke moderators' links");
        moderator.require_subcommand(0, 1)->fallthrough();
        command(moderator, "list", "List the moderators", std::bind_front(print_list, "moderators"));
        order(moderator, "add", "Make a moderator, and print their link", "name", "Up to 32 bytes", "add-moderator");
        order(moderator, "remove", "Revoke a moderator's link", "name", "As it is listed", "remove-moderator")
            ->alias("revoke");
    }

private:
    CLI::App* command(CLI::App& parent, const char* name, const char* purpose,
                      const std::function<void(const AdminFlags&)>& work) const {
        return parent.add_subcommand(name, purpose)->fallthrough()->callback([&run = run_, &flags = flags_, work] {
            run = std::bind_front(work, std::cref(flags));
        });
    }

    CLI::App* order(CLI::App& parent, const char* name, const char* purpose, const char* subject, const char* help,
                    const char* call = nullptr) const {
        CLI::App* app = command(parent, name, purpose, std::bind_front(give_order, call != nullptr ? call : name));
        // The first word stands apart, since CLI11 takes "[AFK]" in a list for a list of its own.
        app->add_option_function<std::string>(
               subject, [&words = flags_.words](const std::string& word) { words = {word}; }, help)
            ->required();
        app->add_option_function<std::vector<std::string>>(
            "words",
            [&words = flags_.words](const std::vector<std::string>& more) {
                words.insert(words.end(), more.begin(), more.end());
            },
            "The rest of it");
        return app;
    }

    void add_lists(CLI::App& admin) const {
        const auto list = [&](const char* call, const char* purpose) {
            return command(admin, call, purpose, std::bind_front(print_list, call));
        };
        list("players", "List who is on");
        list("waiting", "List who waits for approval");
        for (CLI::App* app : {list("history", "List who has been here"),
                              list("actions", "List what the host and the moderators have done")}) {
            app->add_option("search", flags_.words, "Part of a name, an identity or an address");
            app->add_option("--limit", flags_.limit, "Only the latest N")->type_name("N");
        }
        list("bans", "List the bans");
        list("mutes", "List who is muted");
        list("allowed", "List who needs no approval");
        list("chat", "Show the recent chat");
    }

    void add_orders_about_players(CLI::App& admin) const {
        constexpr const char* who = "An ID, a name, an identity or an address";
        constexpr const char* who_and_why = "An ID, a name, an identity or an address; then the reason, if any";
        CLI::App* kick = order(admin, "kick", "Disconnect a player, who may come back", "player",
                               "An ID or a name; then the reason, if any");
        CLI::App* ban = order(admin, "ban", "Keep a player out", "player", who_and_why);
        order(admin, "unban", "Lift a ban", "who", "The ban's ID, name or address");
        CLI::App* mute = order(admin, "mute", "Stop a player's chat", "player", who_and_why);
        order(admin, "unmute", "Let a player chat again", "player", who);
        CLI::App* allow =
            order(admin, "allow", "Let a player in without approval, and reserve their name", "player", who);
        order(admin, "disallow", "Take a player off the allowed list", "player", who);
        order(admin, "tell", "Show a warning to one player", "player", "An ID or a name; then the text")
            ->add_option("--text,--reason", flags_.reason, "The text, when the name has several words");
        for (CLI::App* app : {kick, ban, mute}) app->add_option("--reason", flags_.reason, "Shown to the player");
        for (CLI::App* app : {ban, mute, allow})
            app->add_flag("--address", flags_.by_address, "Their address as well as their identity");
        for (CLI::App* app : {ban, mute}) {
            app->add_option("--for", flags_.length, "How long, like 30m, 12h or 7d; without it, for ever")
                ->type_name("LENGTH");
            app->add_flag("--yes", flags_.confirmed, "Even if other players share the address");
        }
    }

    AdminFlags& flags_;
    std::function<void()>& run_;
};

}  // namespace

Command add_admin(CLI::App& program) {
    auto flags = std::make_shared<AdminFlags>();
    CLI::App* app = program.add_subcommand("admin", "Moderate a running server");
    app->require_subcommand(0, 1);  // With at least one, a misspelt command would not be named.
    app->add_option("--config", flags->config, "The server's config, for its panel and data folder")->type_name("FILE");
    app->add_option("--http", flags->http, "The server's panel (127.0.0.1:7780)")->type_name("ADDRESS");
    app->add_option("--data", flags->data, "The server's data folder, which holds the token")->type_name("DIR");
    app->add_option("--panel,--token", flags->link,
                    "The panel link that the server printed, or its token; also read from CWO_PANEL")
        ->type_name("LINK")
        ->excludes("--config", "--data");
    app->add_flag("--json", flags->json, "Print the answer as JSON");
    auto chosen = std::make_shared<std::function<void()>>();
    AdminCommands(*flags, *chosen).add_to(*app);
    return {app, [app, flags, chosen] {
                if (!*chosen) {
                    throw UsageError(app->got_subcommand("moderator") ? "Choose add, list or remove."
                                                                      : "Choose what to do. See cwo admin --help.");
                }
                (*chosen)();
                console::finish_results();
            }};
}

}  // namespace cwo::cli
