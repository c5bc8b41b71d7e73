#include "overlay/model_fixture.hpp"

namespace cwo::overlay::samples {
namespace {

struct TheWindow : ModelTest {
    void open() {
        model.toggle_window();
        frame();
    }

    std::string focus() const { return model.window.focused() ? model.window.focused()->label : ""; }

    void choose(std::string_view label) {
        for (int tries = 0; tries < 30 && focus() != label; ++tries) press({Key::down});
        ASSERT_EQ(focus(), label);
        press({Key::enter});
    }

    std::string words() const {
        std::string all;
        for (const Row& row : model.window.page().rows)
            all += row.label + "|" + row.detail + "|" + row.value + "|" + row.state + "\n";
        return all;
    }
};

TEST_F(TheWindow, HostsInThreeKeyPressesAndSaysFirstThatTheRouterIsAsked) {
    facts.clipboard = invite();
    open();
    press({Key::tab});
    EXPECT_THAT(model.window.focused()->detail, HasSubstr("asks your router"));
    press({Key::enter});
    EXPECT_EQ(orders(), Orders{StartHosting{}});
    facts.hosting.phase = HostPhase::starting;
    press({Key::enter});
    EXPECT_EQ(orders(), Orders{});
    facts.hosting = {HostPhase::running, "192.0.2.1:7777", "Anyone on the internet.", "", true};
    press({Key::enter});
    EXPECT_EQ(orders(), Orders{CopyInvite{}});
    EXPECT_THAT(words(), HasSubstr("Anyone on the internet."));
}

TEST_F(TheWindow, JoinsAnInviteInsideACopiedMessageInTwoKeyPressesAndClosesOnceOn) {
    facts.clipboard = "come play! <" + invite() + ">";
    open();
    EXPECT_EQ(focus(), "Join 203.0.113.7:7777");
    EXPECT_THAT(words(), testing::Not(HasSubstr("hunter2")));
    press({Key::enter});
    EXPECT_EQ(orders(), Orders{Join{invite()}});
    facts.session = {Connection::connecting, "203.0.113.7:7777", invite()};
    press({Key::enter});
    EXPECT_EQ(orders(), Orders{}) << "A second press must not call the joining off";
    EXPECT_TRUE(model.captures_input());
    facts.session.connection = Connection::online;
    frame();
    EXPECT_FALSE(model.captures_input());
}

TEST_F(TheWindow, ShowsNothingOfAClipboardThatHoldsNoWholeInvite) {
    facts.clipboard = "bank.example.org";
    open();
    EXPECT_THAT(words(), testing::Not(HasSubstr("bank")));
    facts.clipboard = invite().substr(0, 40);
    frame();
    EXPECT_THAT(words(), HasSubstr("cut short"));
    EXPECT_EQ(focus(), "Address");
}

TEST_F(TheWindow, OffersAFriendsInviteOnceToOneWhoIsHosting) {
    facts.hosting = {HostPhase::running, "192.0.2.1:7777"};
    facts.clipboard = invite();
    open();
    EXPECT_EQ(focus(), "Join 203.0.113.7:7777");
    press({Key::escape});
    open();
    EXPECT_EQ(model.window.tab(), Tab::host);
}

TEST_F(TheWindow, DoesNotOfferTheHostTheirOwnInvite) {
    facts.clipboard = invite();
    facts.hosting = {HostPhase::running, "203.0.113.7:7777"};
    open();
    press_with(Key::shift, Key::tab);
    EXPECT_EQ(model.window.tab(), Tab::join);
    EXPECT_EQ(focus(), "Address");
}

TEST_F(TheWindow, KeepsAMistypedAddressAndSaysWhatIsWrong) {
    open();
    type(U"192.168.1.20:99999");
    press({Key::enter});
    EXPECT_THAT(words(), HasSubstr("the port must be a number"));
    facts.clipboard = invite();
    press({Key::backspace, Key::enter});
    EXPECT_EQ(orders(), Orders{Join{"192.168.1.20:9999"}});
}

TEST_F(TheWindow, AsksForAPasswordAndNeverShowsOne) {
    open();
    type(U"cwo://:secret@host");
    EXPECT_EQ(model.window.shown_text(Field::address), "cwo://:******@host");
    facts.session = {Connection::needs_password, "Home", "192.0.2.1"};
    type(U" a b");
    EXPECT_EQ(model.window.shown_text(Field::password), "****");
    press({Key::enter});
    EXPECT_EQ(orders(), (Orders{Join{"192.0.2.1", " a b"}}));
    EXPECT_EQ(model.window.field(Field::password).text(), "");
}

TEST_F(TheWindow, KeepsTheFocusOnAServerWhileOthersAreFound) {
    facts.recent_servers = {{"", invite()}};
    facts.local_servers = {{"Den", "192.168.1.9"}};
    open();
    EXPECT_THAT(words(), testing::Not(HasSubstr("hunter2")));
    press({Key::down, Key::down});
    facts.local_servers.insert(facts.local_servers.begin(), {"Attic", "192.168.1.8"});
    press({Key::enter});
    EXPECT_EQ(orders(), Orders{Join{"192.168.1.9"}});
}

TEST_F(TheWindow, ListsPlayersByNameWithPlaceDistanceDirectionAndState) {
    facts = with_friends();
    facts.players[0].dead = true;
    facts.players.push_back({.id = PlayerId{9}, .name = "ada", .place = "Vault 81", .in_menu = true});
    open();
    EXPECT_THAT(words(), HasSubstr("ada|Vault 81|Elsewhere|In a menu\n"
                                   "Piper Wright|Red Rocket Truck Stop|100 m E|\n"
                                   "Sam|Red Rocket Truck Stop|10 m N|Dead\n"));
}

TEST_F(TheWindow, GoesToAFriendOrSaysWhyNot) {
    facts = with_friends();
    facts.players[1].go_to_refusal = "You are in combat.";
    open();
    press({Key::enter, Key::enter});
    EXPECT_EQ(orders(), Orders{});
    EXPECT_THAT(words(), HasSubstr("You are in combat."));
    EXPECT_THAT(words(), testing::Not(HasSubstr("Kick")));
    press({Key::escape, Key::down, Key::enter, Key::enter});
    EXPECT_EQ(orders(), Orders{GoTo{sam}});
    EXPECT_FALSE(model.captures_input());

    facts = offline();
    facts.can_go_back = true;
    open();
    press({Key::tab, Key::tab, Key::enter});
    EXPECT_EQ(orders(), Orders{GoBack{}});
}

TEST_F(TheWindow, MutesAndWhispersFromTheList) {
    facts = with_friends();
    open();
    choose("Sam");
    choose("Mute");
    EXPECT_TRUE(model.log.muted(sam));
    choose("Whisper");
    type(U"psst");
    press({Key::enter});
    EXPECT_EQ(orders(), (Orders{Say{"psst", Audience::player, sam}}));
}

TEST_F(TheWindow, KicksAtOnceButAsksBeforeABanOrStoppingAServerWithPlayers) {
    facts = with_friends();
    facts.hosting.phase = HostPhase::running;
    open();
    choose("Sam");
    choose("Kick");
    choose("Ban");
    EXPECT_EQ(orders(), Orders{Kick{sam}});
    press({Key::enter});
    EXPECT_EQ(orders(), (Orders{Kick{sam, true}}));
    press_with(Key::shift, Key::tab);
    choose("Stop hosting");
    press({Key::escape, Key::enter});
    EXPECT_EQ(orders(), Orders{});
    press({Key::enter});
    EXPECT_EQ(orders(), Orders{StopHosting{}});
}

TEST_F(TheWindow, ABanThatWasBegunDoesNotFallOnSomeoneElse) {
    facts = with_friends();
    facts.hosting.phase = HostPhase::running;
    open();
    choose("Sam");
    choose("Ban");
    facts.players.erase(facts.players.begin());
    press({Key::enter});
    EXPECT_EQ(orders(), Orders{});
}

TEST_F(TheWindow, ChangesSettingsAndKeepsATypedNameOnClosing) {
    facts.features_off = {{"faces", "It crashed."}};
    open();
    press_with(Key::shift, Key::tab);
    EXPECT_THAT(words(), HasSubstr("Off: faces|It crashed."));
    choose("Let others come to me");
    choose("Text size");
    press({Key::right});
    facts.settings.text_size = max_text_size;
    press({Key::right, Key::home});
    type(U"Нора ");
    press({f6});
    EXPECT_EQ(orders(), (Orders{ChangeSetting{"allow_visits", false}, ChangeSetting{"text_size", 110},
                                ChangeSetting{"name", "Нора"}}));
    open();
    press_with(Key::shift, Key::tab);
    choose("Run the self-check");
    EXPECT_EQ(orders(), Orders{RunSelfCheck{}});
}

TEST_F(TheWindow, NamesTheServerBeforeStartingIt) {
    open();
    press({Key::tab, Key::down});
    press_with(Key::control, Key::a);
    type(U"Den");
    press({Key::enter, Key::enter});
    EXPECT_EQ(orders(), (Orders{ChangeSetting{"server_name", "Den"}, StartHosting{}}));
}

TEST_F(TheWindow, AKeyThatIsALetterTypesInABoxAndElsewhereCloses) {
    facts.keys.window_code = static_cast<unsigned>(Key::v);
    open();
    press({Key::v});
    EXPECT_TRUE(model.captures_input());
    press({Key::tab, Key::v});
    EXPECT_FALSE(model.captures_input());
}

TEST_F(TheWindow, ShowsWhatIsSaidWhileItHidesTheChat) {
    frame();
    model.log.hear({.text = "Seen already"}, now);
    open();
    EXPECT_EQ(model.line_under_window(facts, now), nullptr);
    model.log.hear({.text = "That setting could not be saved."}, now += 1s);
    EXPECT_EQ(model.line_under_window(facts, now), &model.log.lines().back());
    EXPECT_EQ(model.line_under_window(facts, now + 1min), nullptr);
}

TEST_F(TheWindow, TheFirstHintLastsHalfAMinuteOfPlayOrUntilTheWindowIsOpened) {
    model.show_first_hint();
    frame();
    wait(1h);
    for (int step = 0; step < 290; ++step) wait(100ms);
    EXPECT_TRUE(model.has_something_to_show(facts, now));
    for (int step = 0; step < 10; ++step) wait(100ms);
    EXPECT_FALSE(model.has_something_to_show(facts, now));
    model.show_first_hint();
    open();
    press({Key::escape});
    EXPECT_FALSE(model.has_something_to_show(facts, now));
}

}  // namespace
}  // namespace cwo::overlay::samples
