#pragma once

#include <optional>

#include "overlay/chat_box.hpp"
#include "overlay/page.hpp"

namespace cwo::overlay {

// The window: which page is up, where the focus is, and what a key or a click does there.
class Window {
public:
    Window(ChatLog& log, ChatBox& chat, std::vector<Order>& orders);

    void open() { open_ = just_opened_ = true; }
    void close();

    // Makes the page anew. Call it before input and before drawing.
    void follow(const Facts& facts);

    void press(KeyPress press, const Facts& facts);
    void type(char32_t code);
    void show_tab(Tab tab);
    // `step` is -1 or 1 for a row's arrows.
    void click(const std::string& row_id, int step, const Facts& facts);

    bool is_open() const { return open_; }
    Tab tab() const { return tab_; }
    bool shows_one_player() const { return player_ != PlayerId{}; }
    const Page& page() const { return page_; }
    const Row* focused() const;
    bool asking() const { return !asked_.empty(); }
    bool typing() const { return focused_field().has_value(); }
    const TextField& field(Field which) const { return fields_.at(static_cast<std::size_t>(which)); }

    // The field's text with a star for each byte of a password, also of one inside an invite.
    std::string shown_text(Field which) const;

private:
    TextField& edited(Field which) { return fields_.at(static_cast<std::size_t>(which)); }
    std::optional<Field> focused_field() const;
    void choose_first_tab(const Facts& facts);
    void note_edit(Field which);
    void focus_on(std::string id);
    void move_focus(int rows, bool wrap);
    void step(int direction, const Facts& facts);
    void activate(const Facts& facts);
    void give(const Order& order);
    void submit(Field which, const Facts& facts);
    void keep_typed_setting();
    void show_player(PlayerId player);

    ChatLog& log_;
    ChatBox& chat_;
    std::vector<Order>& orders_;
    bool open_ = false;
    bool just_opened_ = false;
    std::string offered_invite_;  // An invite that stays on the clipboard chooses the page only once.
    Tab tab_ = Tab::join;
    PlayerId player_{};
    Page page_;
    std::string chosen_;  // The row that the player moved to. Until they do, the page's first has the focus.
    std::string asked_;   // The row whose question is showing.
    std::array<TextField, 4> fields_;
    std::optional<Field> unsaved_;
    std::string address_problem_;
    Connection connection_ = Connection::offline;
    bool joining_ = false;  // From this window, which closes once the player is on.
};

}  // namespace cwo::overlay
