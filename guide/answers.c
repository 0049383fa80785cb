#include "guide/answers.h"

#include "engine/names/search.h"
#include "guide/screens/sign_in.h"

bool is_name_taken(const struct session *session, struct span name)
{
    const struct screen *screen = &session->guide->screen;
    if (screen->kind == SCREEN_SYSTEM && seat_is_account(player_seat(session, screen->player)))
        return false;
    struct named_profiles found = profiles_named(&session->stored, &session->roster, name);
    if (found.count == 0 || !roster_find(&session->roster, found.gamertags[0])) return false;
    uint32_t seat = session_find_seat(session, found.gamertags[0]);
    return screen->kind == SCREEN_SYSTEM ? seat != session->players[screen->player] : seat != 0;
}

bool fits_question(const struct session *session, enum question_id question,
                   const struct editor *field)
{
    struct span name = trimmed_name(field);
    if (asks_for_name(question)) return is_display_name(name) && !is_name_taken(session, name);
    if (question == QUESTION_FRIEND || question == QUESTION_INVITEE ||
        question == QUESTION_RECIPIENT)
        return fits_gamertag(name);
    if (question == QUESTION_PLAYER_REPORT) return field->text.size <= PLAYLOG_MESSAGE_TEXT_MAX;
    if (question == QUESTION_MESSAGE && field->text.size > PLAYLOG_MESSAGE_TEXT_MAX) return false;
    return question == QUESTION_NONE || question == QUESTION_DESCRIPTION || field->text.size > 0;
}
