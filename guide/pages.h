/*
 * Every page of the system Guide is declared here, in no particular order, as
 *     PAGE(id, file, rules, draw, title phrase, icon, members of struct page_descriptor...)
 * `rules` is a struct page_rules in screens/pages/FILE.c, and `draw` is a function in
 * view/pages/FILE.c. meson.build finds those files by reading this list.
 */
#ifndef GUIDE_PAGES_H
#define GUIDE_PAGES_H

#include "events/protocol.h"
#include "guide/phrases.h"

_Static_assert(CALL_COUNT <= 64, "`ends_after` has a bit for each call");

#define ALL_ROWS 0
#define PUBLIC_PAGE(name) (1U << PLAYLOG_PAGE_##name)
#define ONLINE_LIST(name) .has_list = true, .list = CALL_##name
#define SUCCESS_OF(name) (UINT64_C(1) << CALL_##name)
#define WHEN_EMPTY(name) .empty_title = PHRASE_##name, .empty_hint = PHRASE_##name##_hint

/* clang-format off */
#define PAGES(PAGE)                                                                                \
    PAGE(HOME, home, home_rules, draw_home, home, HOME,                                            \
         .sidebar = 1, .shown_by = PUBLIC_PAGE(HOME))                                              \
    PAGE(ACHIEVEMENTS, achievements, achievements_rules, draw_achievements, achievements, TROPHY,  \
         .sidebar = 5, .shown_by = PUBLIC_PAGE(ACHIEVEMENTS), ONLINE_LIST(GET_ACHIEVEMENTS),       \
         .visible_rows = 5, .takes_focus_back = true, WHEN_EMPTY(no_achievements))                 \
    PAGE(LEADERBOARDS, leaderboards, leaderboards_rules, draw_leaderboards, leaderboards, PODIUM,  \
         .sidebar = 6, .shown_by = PUBLIC_PAGE(LEADERBOARDS), .visible_rows = 1)                   \
    PAGE(VOICE, voice, voice_page_rules, draw_voice, voice, MICROPHONE,                            \
         .sidebar = 8, .shown_by = PUBLIC_PAGE(VOICE), .visible_rows = 6, .since = "0.2.0",        \
         WHEN_EMPTY(no_members))                                                                   \
    PAGE(GAME_CONTENT, options, game_content_rules, draw_game_content, game_content, PACKAGE,      \
         .sidebar = 9, .shown_by = PUBLIC_PAGE(GAME_CONTENT) | PUBLIC_PAGE(MARKETPLACE),           \
         .visible_rows = 1)                                                                        \
    PAGE(SETTINGS, options, settings_rules, draw_options, settings, SLIDERS,                       \
         .sidebar = 11, .shown_by = PUBLIC_PAGE(SETTINGS), .visible_rows = 7)                      \
    PAGE(ACHIEVEMENT, achievements, achievement_rules, draw_achievement, achievements, TROPHY,     \
         ONLINE_LIST(GET_ACHIEVEMENTS), .visible_rows = 1, WHEN_EMPTY(no_achievements))            \
    PAGE(PORTRAIT, options, portrait_rules, draw_portrait_options, portrait, SLIDERS,              \
         .visible_rows = ALL_ROWS)                                                                 \
    PAGE(AVATAR, avatar, avatar_rules, draw_avatar_editor, avatar, PERSON,                         \
         .covers_sidebar = true, .since = "0.2.0")                                                 \
    PAGE(GAME_DEFAULTS, options, game_defaults_rules, draw_options, game_defaults, SLIDERS,        \
         .visible_rows = 7)                                                                        \
    PAGE(DELETE_PROFILE, menus, delete_profile_rules, draw_warning, delete_profile, SLIDERS,       \
         .warning = PHRASE_delete_warning, .since = "0.2.0")                                       \
    PAGE(ACCOUNT, account, account_rules, draw_account, account, LOCK,                             \
         .sidebar = 10, .needs_account = true, .shown_by = PUBLIC_PAGE(ACCOUNT),                   \
         .visible_rows = 7, .since = "0.2.0")                                                      \
    PAGE(LINK_CODE, account, link_code_rules, draw_link_code, add_device, LOCK,                    \
         .needs_account = true)                                                                    \
    PAGE(RECOVERY_CODES, account, recovery_codes_rules, draw_recovery_codes, recovery_codes, LOCK, \
         .needs_account = true)                                                                    \
    PAGE(EXPORT, account, export_rules, draw_export, export_data, LOCK, .needs_account = true)     \
    PAGE(DELETE_ACCOUNT, account, delete_account_rules, draw_warning, delete_account, LOCK,        \
         .needs_account = true, .warning = PHRASE_delete_account_warning)                          \
    PAGE(SIGN_INS, sign_ins, sign_ins_rules, draw_sign_ins, sign_ins, LOCK,                        \
         .needs_account = true, .visible_rows = 6)                                                 \
    PAGE(END_SIGN_IN, sign_ins, end_sign_in_rules, draw_end_sign_in, sign_ins, LOCK,               \
         .needs_account = true, .ends_after = SUCCESS_OF(END_SIGN_IN))                             \
    PAGE(BRING, bring, bring_rules, draw_bring, bring_progress, LOCK,                              \
         .parent = PAGE_ACCOUNT, .needs_account = true, .visible_rows = 4)                         \
    PAGE(FRIENDS, lists, friends_rules, draw_list, friends, PERSON,                                \
         .sidebar = 2, .needs_account = true, .shown_by = PUBLIC_PAGE(FRIENDS),                    \
         ONLINE_LIST(GET_FRIENDS), .visible_rows = 6, WHEN_EMPTY(no_friends))                      \
    PAGE(PARTY, lists, party_rules, draw_list, party, PEOPLE,                                      \
         .sidebar = 3, .needs_account = true, .shown_by = PUBLIC_PAGE(PARTY),                      \
         ONLINE_LIST(GET_PARTY), .visible_rows = 6, WHEN_EMPTY(no_party))                          \
    PAGE(MESSAGES, lists, messages_rules, draw_list, messages, LETTER,                             \
         .sidebar = 4, .needs_account = true, .shown_by = PUBLIC_PAGE(MESSAGES),                   \
         ONLINE_LIST(GET_MESSAGES), .visible_rows = 6, WHEN_EMPTY(no_messages))                    \
    PAGE(RECENT_PLAYERS, lists, recent_players_rules, draw_list, recent_players, CLOCK,            \
         .sidebar = 7, .needs_account = true, .shown_by = PUBLIC_PAGE(RECENT_PLAYERS),             \
         .visible_rows = 6, WHEN_EMPTY(no_recent_players))                                         \
    PAGE(GAME_INVITE, lists, game_invite_rules, draw_list, invite_to_match, PERSON,                \
         .parent = PAGE_FRIENDS, .needs_account = true, ONLINE_LIST(GET_FRIENDS),                  \
         .visible_rows = 6, .accept = PHRASE_invite, WHEN_EMPTY(no_friends))                       \
    PAGE(PARTY_MATCHES, lists, party_matches_rules, draw_list, party_matches, PEOPLE,              \
         .parent = PAGE_PARTY, .needs_account = true, .shown_by = PUBLIC_PAGE(PARTY_MATCHES),      \
         ONLINE_LIST(GET_PARTY), .visible_rows = 6, .accept = PHRASE_join_match,                   \
         WHEN_EMPTY(no_matches))                                                                   \
    PAGE(CARD, menus, card_rules, draw_gamer, gamer_card, PERSON,                                  \
         .parent = PAGE_FRIENDS, .needs_account = true, .visible_rows = 5)                         \
    PAGE(FRIEND_REQUEST, menus, friend_request_rules, draw_gamer, friend_request, PERSON,          \
         .parent = PAGE_FRIENDS, .needs_account = true, .visible_rows = 5)                         \
    PAGE(REVIEW, menus, review_rules, draw_gamer, review, PERSON,                                  \
         .parent = PAGE_FRIENDS, .needs_account = true, .visible_rows = 5)                         \
    PAGE(REPORT_PLAYER, menus, report_player_rules, draw_gamer, report_player, PERSON,             \
         .parent = PAGE_FRIENDS, .needs_account = true, .visible_rows = 5,                         \
         .ends_after = SUCCESS_OF(REPORT_PLAYER))                                                  \
    PAGE(UNFRIEND, menus, unfriend_rules, draw_warning, remove_friend, PERSON,                     \
         .needs_account = true, .warning = PHRASE_remove_friend_warning,                           \
         .ends_after = SUCCESS_OF(REMOVE_FRIEND))                                                  \
    PAGE(BLOCK, menus, block_rules, draw_warning, block, PERSON,                                   \
         .needs_account = true, .warning = PHRASE_block_warning, .ends_after = SUCCESS_OF(BLOCK))  \
    PAGE(MESSAGE, menus, inbox_item_rules, draw_inbox_item, message, LETTER,                       \
         .needs_account = true, .ends_after = SUCCESS_OF(DELETE_MESSAGE))                          \
    PAGE(INVITATION, menus, inbox_item_rules, draw_inbox_item, invitation, LETTER,                 \
         .parent = PAGE_MESSAGES, .needs_account = true,                                           \
         .ends_after = SUCCESS_OF(DISMISS_INVITATION) | SUCCESS_OF(JOIN_PARTY) |                   \
                       SUCCESS_OF(DECLINE_PARTY))
/* clang-format on */

/* A title can hide the pages and settings that have these labels. Events record their places. */
#define HIDEABLE                                                                                 \
    PHRASE_achievements, PHRASE_leaderboards, PHRASE_game_content, PHRASE_friends, PHRASE_party, \
        PHRASE_messages, PHRASE_recent_players, PHRASE_status, PHRASE_zone, PHRASE_portrait,     \
        PHRASE_game_defaults, PHRASE_sounds, PHRASE_reduced_motion, PHRASE_auto_sign_in,         \
        PHRASE_save_report, PHRASE_change_name, PHRASE_sign_out, PHRASE_delete_profile,          \
        PHRASE_difficulty, PHRASE_sensitivity, PHRASE_camera, PHRASE_primary_color,              \
        PHRASE_secondary_color, PHRASE_auto_aim, PHRASE_auto_center, PHRASE_right_stick,         \
        PHRASE_invert_y, PHRASE_manual_gears, PHRASE_button_throttle, PHRASE_button_brake,       \
        PHRASE_avatar, PHRASE_account, PHRASE_create_account, PHRASE_change_gamertag,            \
        PHRASE_bring_progress

/* Returns the bit that hides what has this label, or 0 if that cannot be hidden. */
uint64_t hiding_bit(enum phrase label);

#define DECLARE_PAGE(id, ...) PAGE_##id,
enum page_id {
    PAGES(DECLARE_PAGE) PAGE_COUNT
};

struct page_descriptor {
    const struct page_rules *rules;
    enum phrase title;
    uint32_t sidebar;      /* its place there, from 1, or 0 for none */
    uint32_t shown_by;     /* a bit for each playlog_guide_page that opens it */
    enum page_id parent;   /* the sidebar's page that is marked when this one is opened directly */
    bool needs_account;    /* Only an account sees it in the sidebar, or can be shown it. */
    bool takes_focus_back; /* On the way back, its focus moves to that of the page that is left. */
    bool covers_sidebar;   /* It also takes the keys that would go to another page. */
    bool has_list;
    enum service_call list; /* the online list that it shows, if it has one */
    const char
        *since; /* Sessions of an earlier version of playlog replay without it in the sidebar. */
    uint64_t ends_after;   /* The page is left once one of these calls succeeds. */
    uint32_t visible_rows; /* ALL_ROWS, unless it is set */
    enum phrase accept;    /* the hint for accepting a row; "Select", unless it is set */
    enum phrase empty_title, empty_hint; /* shown in place of rows */
    enum phrase warning;                 /* shown by draw_warning */
};

extern const struct page_descriptor guide_pages[PAGE_COUNT];

#endif
