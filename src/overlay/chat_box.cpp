#include "overlay/chat_box.hpp"

#include <algorithm>
#include <map>

#include "model/text.hpp"
#include "overlay/players.hpp"

namespace cwo::overlay {
namespace {

constexpr auto command_help = std::to_array<std::string_view>({
    "/near TEXT reaches those around you, and /all TEXT everyone.",
    "/w NAME TEXT whispers, and /r TEXT answers a whisper.",
    "/here asks everyone to come. /mute NAME and /unmute NAME hide and show a player's lines.",
    "Emotes: /point /cheer /clap /salute /shrug /nod /shake-head",
});

std::string_view first_word(std::string_view text) { return text.substr(0, text.find(' ')); }

bool begins_with(std::string_view text, std::string_view start) {
    return equal_ignoring_case(text.substr(0, start.size()), start);
}

}  // namespace

void ChatBox::open() {
    if (open_) return;
    open_ = true;
    if (audience_ == Audience::player) audience_ = Audience::all;
    field_.set("");
    problem_.clear();
    scrolled_ = recalled_ = 0;
}

void ChatBox::open_whisper(const Player& player) {
    open();
    audience_ = Audience::player;
    partner_ = player.id;
    partner_name_ = shown_name(player.name, player.id);
}

void ChatBox::follow(const Facts& facts) {
    if (facts.session.connection != Connection::online) partner_ = {};
}

std::string ChatBox::audience_words() const {
    if (audience_ == Audience::player) return "To " + partner_name_;
    return audience_ == Audience::nearby ? "Nearby" : "Everyone";
}

void ChatBox::type(char32_t code) {
    if (code == ' ' && field_.text().empty()) return;
    problem_.clear();
    field_.type(code);
}

void ChatBox::press(KeyPress press, const Facts& facts, Instant now) {
    problem_.clear();
    if (field_.press(press, facts.clipboard)) return;
    if (press.key == Key::escape) close();
    if (press.key == Key::enter) submit(facts, now);
    if (press.key == Key::tab) next_audience(facts);
    if (press.key == Key::up || press.key == Key::down) recall(press.key == Key::up);
    if (press.key == Key::page_up || press.key == Key::page_down) scroll(press.key == Key::page_up ? 3 : -3);
}

void ChatBox::scroll(int lines) {
    const int most = std::max(static_cast<int>(log_.lines().size()) - 1, 0);
    scrolled_ = static_cast<std::size_t>(std::clamp(static_cast<int>(scrolled_) + lines, 0, most));
}

void ChatBox::next_audience(const Facts& facts) {
    const Player* partner = find_player(facts, partner_);
    if (!partner) partner = find_player(facts, log_.last_whisperer());
    if (audience_ == Audience::nearby && partner)
        open_whisper(*partner);
    else
        audience_ = audience_ == Audience::all ? Audience::nearby : Audience::all;
}

void ChatBox::recall(bool earlier) {
    if (recalled_ == (earlier ? sent_.size() : 0)) return;
    recalled_ = earlier ? recalled_ + 1 : recalled_ - 1;
    field_.set(recalled_ == 0 ? "" : sent_[recalled_ - 1]);
}

void ChatBox::submit(const Facts& facts, Instant now) {
    const std::string line(trimmed(field_.text()));
    const std::string_view text = line;
    if (text.empty()) {
        close();
    } else if (text.starts_with("//")) {
        say(text.substr(1), facts, now);
    } else if (text.starts_with('/')) {
        const std::string_view word = first_word(text);
        run_command(lower_case(word.substr(1)), trimmed(text.substr(word.size())), facts, now);
    } else {
        say(text, facts, now);
    }
}

void ChatBox::run_command(std::string_view command, std::string_view rest, const Facts& facts, Instant now) {
    if (command == "help" || command == "?") {
        for (const std::string_view line : command_help) log_.add_notice(std::string(line), now);
        field_.set("");
        scrolled_ = 0;
    } else if (command == "near" || command == "n" || command == "all") {
        audience_ = command == "all" ? Audience::all : Audience::nearby;
        say(rest, facts, now);
    } else if (command == "w" || command == "whisper") {
        if (const auto named = read_name(rest, facts)) whisper(*named, facts, now);
    } else if (command == "r" || command == "reply") {
        if (const Player* player = find_player(facts, log_.last_whisperer()))
            whisper({player->id, shown_name(player->name, player->id), rest}, facts, now);
        else
            problem_ = "Nobody who is on has whispered to you.";
    } else if (command == "mute" || command == "unmute") {
        mute(rest, command == "mute", facts, now);
    } else {
        emote_or_ping(command, facts, now);
    }
}

void ChatBox::emote_or_ping(std::string_view command, const Facts& facts, Instant now) {
    if (const auto gesture = proxy::emote_named(command); !gesture && command != "here") {
        problem_ = "There is no such command. /help lists them.";
    } else if (require_server(facts)) {
        if (gesture) log_.add_own(Voice::emote, "You", "", std::string(emote_words(command, true)), now);
        orders_.push_back(gesture ? Order{Emote{*gesture}} : Order{Ping{}});
        finish();
    }
}

void ChatBox::whisper(const Named& to, const Facts& facts, Instant now) {
    audience_ = Audience::player;
    partner_ = to.player;
    partner_name_ = to.name;
    say(to.rest, facts, now);
}

void ChatBox::say(std::string_view text, const Facts& facts, Instant now) {
    if (text.empty()) {
        field_.set("");
        return;
    }
    if (!require_server(facts)) return;
    const bool whispered = audience_ == Audience::player;
    if (whispered && !find_player(facts, partner_)) {
        problem_ = partner_name_ + " has left.";
        return;
    }
    if (allowance_.available(now) < 1) {
        problem_ = "Not so fast: press Enter again in a second.";
        return;
    }
    allowance_.take(now);
    orders_.emplace_back(Say{std::string(text), audience_, whispered ? partner_ : PlayerId{}});
    if (whispered) {
        log_.add_own(Voice::whisper, "You whisper to " + partner_name_, ":", std::string(text), now);
        // Recalled, it must be a whisper again.
        field_.set("/w " + partner_name_ + " " + std::string(text));
    } else if (audience_ == Audience::nearby) {
        log_.add_own(Voice::nearby, "You", " (nearby):", std::string(text), now);
    } else {
        log_.add_own(Voice::all, "You", ":", std::string(text), now);
    }
    finish();
}

void ChatBox::mute(std::string_view text, bool muted, const Facts& facts, Instant now) {
    const auto named = read_name(text, facts);
    if (!named) return;
    log_.set_muted(named->player, named->name, muted);
    log_.add_notice(named->name + (muted ? " is muted." : " is no longer muted."), now);
    finish();
}

// The longest whole name that the text begins with, or else the one name that its first word begins.
std::optional<ChatBox::Named> ChatBox::read_name(std::string_view text, const Facts& facts) {
    std::map<PlayerId, std::string> names;
    for (const Player& player : facts.players) names.emplace(player.id, shown_name(player.name, player.id));
    const std::string_view word = first_word(text);
    std::vector<Named> found;
    std::size_t longest = 0;
    const auto consider = [&](PlayerId player, const std::string& name) {
        const bool whole = begins_with(text, name) && (text.size() == name.size() || text[name.size()] == ' ');
        const std::size_t matched = whole ? name.size() : 0;
        if ((!whole && (word.empty() || !begins_with(name, word))) || matched < longest) return;
        if (matched > longest) found.clear();
        longest = matched;
        found.push_back({player, name, trimmed(text.substr(whole ? matched : word.size()))});
    };
    for (const auto& [player, name] : names) consider(player, name);
    // A script can chat without being among the players, and it must be possible to mute it.
    if (found.empty())
        for (const LoggedLine& line : log_.lines())
            if (line.player != PlayerId{} && names.emplace(line.player, line.name).second)
                consider(line.player, line.name);

    if (found.size() == 1) return found.front();
    problem_ = found.empty() ? "Nobody of that name is on."
                             : "More than one player has that name. Choose one from the list of players.";
    return std::nullopt;
}

bool ChatBox::require_server(const Facts& facts) {
    if (facts.session.connection == Connection::online) return true;
    problem_ = "You are not on a server.";
    return false;
}

void ChatBox::finish() {
    if (sent_.empty() || sent_.front() != field_.text()) sent_.push_front(field_.text());
    if (sent_.size() > max_recalled) sent_.pop_back();
    close();
}

}  // namespace cwo::overlay
