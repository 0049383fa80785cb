#include "replay/fuzz/function_names.h"

#include "events/protocol.h"
#include "guide/screens/guide.h"

static const char *const of_requests[CALL_COUNT] = {
    [CALL_GET_FRIENDS] = "playlog_get_friends",
    [CALL_IS_FRIEND] = "playlog_is_friend",
    [CALL_FIND_GAMER] = "playlog_find_gamer",
    [CALL_GET_PARTNER_TOKEN] = "playlog_get_partner_token",
    [CALL_GET_PROFILE] = "playlog_get_profile",
    [CALL_GET_PICTURE] = "playlog_fetch_picture",
    [CALL_GET_ACHIEVEMENTS] = "playlog_get_achievements",
    [CALL_READ_BOARD] = "playlog_read_board",
    [CALL_GET_BLOCKED] = "playlog_get_blocked",
    [CALL_GET_MESSAGES] = "playlog_get_messages",
    [CALL_GET_INVITATIONS] = "playlog_get_invitations",
    [CALL_GET_PARTY] = "playlog_get_party",
    [CALL_ADD_FRIEND] = "playlog_act",
    [CALL_REMOVE_FRIEND] = "playlog_act",
    [CALL_BLOCK] = "playlog_act",
    [CALL_UNBLOCK] = "playlog_act",
    [CALL_REVIEW] = "playlog_act",
    [CALL_REPORT_PLAYER] = "playlog_report_player",
    [CALL_SEND_MESSAGE] = "playlog_send_message",
    [CALL_READ_MESSAGE] = "playlog_act",
    [CALL_DELETE_MESSAGE] = "playlog_act",
    [CALL_INVITE_TO_PARTY] = "playlog_act",
    [CALL_JOIN_PARTY] = "playlog_act",
    [CALL_DECLINE_PARTY] = "playlog_act",
    [CALL_LEAVE_PARTY] = "playlog_act",
    [CALL_SET_STATUS] = "playlog_act",
    [CALL_SET_ZONE] = "playlog_act",
    [CALL_SEND_INVITATION] = "playlog_invite",
    [CALL_ACCEPT_INVITATION] = "playlog_answer_invitation",
    [CALL_DISMISS_INVITATION] = "playlog_answer_invitation",
    [CALL_CREATE_MATCH] = "playlog_create_match",
    [CALL_FIND_MATCHES] = "playlog_find_matches",
    [CALL_JOIN_MATCH] = "playlog_join_match",
    [CALL_JOIN_INVITED] = "playlog_join_match",
    [CALL_JOIN_FRIEND] = "playlog_ask_to_join",
    [CALL_SET_DISPLAY_NAME] = "playlog_act",
    [CALL_GET_GHOST] = "playlog_fetch_ghost",
    [CALL_FIND_AVATAR] = "playlog_find_avatar",
};

static const char *const of_match_steps[] = {
    [MATCH_ADD] = "playlog_add_to_match",
    [MATCH_READY] = "playlog_set_ready",
    [MATCH_RESET_READY] = "playlog_reset_ready",
    [MATCH_START] = "playlog_start_game",
    [MATCH_END] = "playlog_end_game",
    [MATCH_EJECT] = "playlog_eject",
    [MATCH_LEAVE] = "playlog_leave_match",
};

static const char *const of_purposes[] = {
    [PURPOSE_CARD] = "playlog_show_gamer_card",
    [PURPOSE_FRIEND_REQUEST] = "playlog_show_friend_request",
    [PURPOSE_REVIEW] = "playlog_show_player_review",
};

static const char *const of_events[] = {
    [EVENT_mark] = "playlog_mark",
    [EVENT_bundle_call] = "playlog_save_bundle",
    [EVENT_bug_report] = "playlog_send_report",
    [EVENT_sign_in] = "playlog_sign_in",
    [EVENT_account_sign_in] = "playlog_sign_in_account",
    [EVENT_sign_out] = "playlog_sign_out",
    [EVENT_presence] = "playlog_set_presence",
    [EVENT_trial_mode] = "playlog_simulate_trial_mode",
    [EVENT_flush] = "playlog_flush",
    [EVENT_stat_report] = "playlog_report_stat",
    [EVENT_award] = "playlog_award",
    [EVENT_repeated_award] = "playlog_award",
    [EVENT_rating] = "playlog_rate",
    [EVENT_account_rating] = "playlog_rate",
    [EVENT_progress_reset] = "playlog_reset_progress",
    [EVENT_bringing_source] = "playlog_bring_progress",
    [EVENT_bringing] = "playlog_decline_progress",
    [EVENT_guide_page] = "playlog_show_page",
    [EVENT_guide_sign_in] = "playlog_show_sign_in",
    [EVENT_guide_message_box] = "playlog_show_message_box",
    [EVENT_guide_keyboard] = "playlog_show_keyboard",
    [EVENT_guide_close] = "playlog_guide_close",
    [EVENT_guide_toasts] = "playlog_guide_set_toast_position",
    [EVENT_guide_report] = "playlog_show_report",
    [EVENT_guide_compose] = "playlog_show_compose",
    [EVENT_guide_invite] = "playlog_show_game_invite",
    [EVENT_match_change] = "playlog_change_match",
    [EVENT_match_simulation] = "playlog_simulate_network",
    [EVENT_match_rating] = "playlog_match_rate",
};

#define NAME_IN(table, index) span_of((size_t)(index) < COUNT_OF(table) ? (table)[index] : NULL)

struct span function_name_of(const struct event *call)
{
    switch (call->type) {
    case EVENT_bad_call:
        return call->bad_call.function;
    case EVENT_service_call:
        return NAME_IN(of_requests, call->service_call.request);
    case EVENT_match_request:
        return NAME_IN(of_requests, call->match_request.request);
    case EVENT_match_call:
        return NAME_IN(of_match_steps, call->match_call.step);
    case EVENT_guide_gamer:
        return NAME_IN(of_purposes, call->guide_gamer.purpose);
    default:
        return NAME_IN(of_events, call->type);
    }
}
