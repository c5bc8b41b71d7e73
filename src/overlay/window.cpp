#include "overlay/window.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "model/overloaded.hpp"
#include "model/text.hpp"
#include "overlay/players.hpp"
#include "wire/address.hpp"
#include "wire/discovery.hpp"

namespace cwo::overlay {
namespace {

constexpr std::size_t max_address_bytes = 4096;  // An invite with the longest password, percent-encoded.
constexpr int rows_a_page = 8;
constexpr int text_size_step = 10;

}  // namespace

Window::Window(ChatLog& log, ChatBox& chat, std::vector<Order>& orders)
    : log_(log),
      chat_(chat),
      orders_(orders),
      fields_{TextField{max_address_bytes}, TextField{limits::password_bytes}, TextField{wire::max_server_name_bytes},
              TextField{limits::name_bytes}} {}

void Window::close() {
    keep_typed_setting();
    open_ = joining_ = false;
    edited(Field::password).set("");
}

void Window::show_tab(Tab tab) {
    tab_ = tab;
    player_ = {};
    joining_ = false;
    focus_on("");
}

// The clipboard and the state of hosting are told only once the window is open, so this cannot be decided in open().
void Window::choose_first_tab(const Facts& facts) {
    connection_ = facts.session.connection;
    const bool hosts_nobody = facts.hosting.phase != HostPhase::off && facts.players.empty();
    show_tab(hosts_nobody ? Tab::host : connection_ == Connection::online ? Tab::players : Tab::join);
    const Page join = join_page(facts);
    const auto invite = std::ranges::find(join.rows, "invite", &Row::id);
    if (invite != join.rows.end() && std::exchange(offered_invite_, invite->label) != invite->label)
        show_tab(Tab::join);
}

void Window::follow(const Facts& facts) {
    if (std::exchange(just_opened_, false)) choose_first_tab(facts);
    if (std::exchange(connection_, facts.session.connection) != connection_) {
        if (connection_ == Connection::online && joining_) close();
        if (connection_ == Connection::needs_password && tab_ == Tab::join) focus_on("password");
    }
    if (unsaved_ != Field::name && edited(Field::name).text() != facts.settings.name)
        edited(Field::name).set(facts.settings.name);
    if (unsaved_ != Field::server_name && edited(Field::server_name).text() != facts.host_options.server_name)
        edited(Field::server_name).set(facts.host_options.server_name);

    const Player* player = find_player(facts, player_);
    if (!player && shows_one_player()) show_player({});
    if (tab_ == Tab::join) page_ = join_page(facts);
    if (tab_ == Tab::host) page_ = host_page(facts);
    if (tab_ == Tab::players) page_ = player ? player_page(facts, log_, *player) : players_page(facts, log_);
    if (tab_ == Tab::settings) page_ = settings_page(facts);

    const auto address = std::ranges::find(page_.rows, "address", &Row::id);
    if (address != page_.rows.end() && !address_problem_.empty())
        page_.rows.insert(address + 1, Row{.kind = Row::Kind::warning, .label = address_problem_});
    if (std::ranges::count(page_.rows, chosen_, &Row::id) == 0) focus_on("");
}

const Row* Window::focused() const {
    const std::string& id = chosen_.empty() ? page_.first_focus : chosen_;
    const auto found =
        std::ranges::find_if(page_.rows, [&](const Row& row) { return id.empty() ? !row.id.empty() : row.id == id; });
    return found == page_.rows.end() ? nullptr : &*found;
}

std::optional<Field> Window::focused_field() const {
    const Row* row = focused();
    const Field* which = row ? std::get_if<Field>(&row->action) : nullptr;
    return which ? std::optional(*which) : std::nullopt;
}

std::string Window::shown_text(Field which) const {
    std::string text = field(which).text();
    std::size_t from = which == Field::password ? 0 : text.size();
    std::size_t to = text.size();
    if (const auto scheme = text.find("//:"); which == Field::address && scheme != std::string::npos) {
        from = scheme + 3;
        to = std::min(text.find('@', from), to);
    }
    return text.replace(from, to - from, to - from, '*');
}

void Window::press(KeyPress press, const Facts& facts) {
    if (const auto which = focused_field()) {
        const std::string before = field(*which).text();
        if (edited(*which).press(press, facts.clipboard)) {
            if (field(*which).text() != before) note_edit(*which);
            return;
        }
        if (press.key == Key::space) return;
    }
    const int tabs = tab_names.size();
    const int rows = static_cast<int>(page_.rows.size());
    switch (press.key) {
        case Key::escape:
            if (asking())
                asked_.clear();
            else if (shows_one_player())
                show_player({});
            else
                close();
            break;
        case Key::tab:
            show_tab(static_cast<Tab>((static_cast<int>(tab_) + (press.shift ? tabs - 1 : 1)) % tabs));
            break;
        case Key::up:
        case Key::down:
            move_focus(press.key == Key::up ? -1 : 1, true);
            break;
        case Key::page_up:
        case Key::page_down:
            move_focus(press.key == Key::page_up ? -rows_a_page : rows_a_page, false);
            break;
        case Key::home:
        case Key::end:
            move_focus(press.key == Key::home ? -rows : rows, false);
            break;
        case Key::left:
        case Key::right:
            step(press.key == Key::left ? -1 : 1, facts);
            break;
        case Key::enter:
        case Key::space:
            activate(facts);
            break;
        default:
            break;
    }
}

void Window::type(char32_t code) {
    const auto which = focused_field();
    if (!which) return;
    edited(*which).type(code);
    note_edit(*which);
}

void Window::note_edit(Field which) {
    // An invite that is copied meanwhile must not take the focus away.
    chosen_ = focused()->id;
    asked_.clear();
    address_problem_.clear();
    if (which == Field::name || which == Field::server_name) unsaved_ = which;
}

void Window::click(const std::string& row_id, int step_direction, const Facts& facts) {
    if (row_id != chosen_) focus_on(row_id);
    if (!focused() || typing()) return;
    if (focused()->kind == Row::Kind::text_size)
        step(step_direction, facts);
    else
        activate(facts);
}

void Window::focus_on(std::string id) {
    keep_typed_setting();
    chosen_ = std::move(id);
    asked_.clear();
}

void Window::move_focus(int rows, bool wrap) {
    std::vector<const Row*> stops;
    for (const Row& row : page_.rows)
        if (!row.id.empty()) stops.push_back(&row);
    if (stops.empty()) return;
    const int count = static_cast<int>(stops.size());
    const int wanted = static_cast<int>(std::ranges::find(stops, focused()) - stops.begin()) + rows;
    focus_on(stops[static_cast<std::size_t>(wrap ? (wanted + count) % count : std::clamp(wanted, 0, count - 1))]->id);
}

// Left and Right change the text size, and elsewhere go to the next page.
void Window::step(int direction, const Facts& facts) {
    if (focused() && focused()->kind == Row::Kind::text_size) {
        const int size =
            std::clamp(facts.settings.text_size + direction * text_size_step, min_text_size, max_text_size);
        if (size != facts.settings.text_size) give(ChangeSetting{"text_size", size});
    } else {
        show_tab(static_cast<Tab>(std::clamp<int>(static_cast<int>(tab_) + direction, 0, tab_names.size() - 1)));
    }
}

void Window::activate(const Facts& facts) {
    const Row* row = focused();
    if (!row) return;
    if (!row->question.empty() && asked_ != row->id) {
        asked_ = chosen_ = row->id;
        return;
    }
    asked_.clear();
    std::visit(
        Overloaded{[](std::monostate) {}, [&](const Order& order) { give(order); },
                   [&](Field which) { submit(which, facts); }, [&](ShowPlayer show) { show_player(show.player); },
                   [&](WhisperTo whisper) {
                       close();
                       if (const Player* player = find_player(facts, whisper.player)) chat_.open_whisper(*player);
                   },
                   [&](ToggleMute mute) {
                       if (const Player* player = find_player(facts, mute.player))
                           log_.set_muted(player->id, player->name, !log_.muted(player->id));
                   }},
        row->action);
}

void Window::give(const Order& order) {
    orders_.push_back(order);
    if (std::holds_alternative<Join>(order)) {
        joining_ = true;
        focus_on("");
    }
    // What these do is to be seen in the world.
    if (std::holds_alternative<GoTo>(order) || std::holds_alternative<GoBack>(order) ||
        std::holds_alternative<Ping>(order) || std::holds_alternative<RunSelfCheck>(order))
        close();
}

void Window::submit(Field which, const Facts& facts) {
    const std::string text = field(which).text();
    if (which == Field::name || which == Field::server_name) {
        move_focus(which == Field::name ? 1 : -1, false);
    } else if (which == Field::password && !text.empty()) {
        give(Join{facts.session.address, text});
        edited(which).set("");
    } else if (which == Field::address && !trimmed(text).empty()) {
        try {
            static_cast<void>(wire::parse_address(text));
            give(Join{std::string(trimmed(text))});
            edited(which).set("");
        } catch (const std::invalid_argument& fault) {
            address_problem_ = std::string(fault.what()) + ".";
        }
    }
}

void Window::keep_typed_setting() {
    if (const auto which = std::exchange(unsaved_, std::nullopt))
        orders_.emplace_back(
            ChangeSetting{which == Field::name ? "name" : "server_name", std::string(trimmed(field(*which).text()))});
}

// Back in the list, the focus is on the player who was shown.
void Window::show_player(PlayerId player) {
    const PlayerId before = std::exchange(player_, player);
    focus_on(player == PlayerId{} ? player_row_id(before) : "");
}

}  // namespace cwo::overlay
