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

struct dialog_text *form_answer_to(struct form_answers *answers, enum question_id question)
{
    if (question == QUESTION_NEW_GAMERTAG || question == QUESTION_NEW_USERNAME ||
        question == QUESTION_CODE)
        return &answers->name;
    if (question == QUESTION_NEW_PASSWORD) return &answers->new_password;
    return question == QUESTION_CURRENT_PASSWORD ? &answers->password : NULL;
}

bool fits_question(const struct session *session, enum question_id question,
                   const struct editor *field, const struct form_answers *answers)
{
    struct span name = trimmed_name(field);
    struct span whole = text_span(&field->text);
    if (question == QUESTION_NEW_GAMERTAG) return is_new_gamertag(name);
    if (question == QUESTION_NEW_USERNAME) return is_identifier(name);
    if (question == QUESTION_CODE) return name.size > 0;
    if (question == QUESTION_NEW_PASSWORD)
        return whole.size >= PLAYLOG_PASSWORD_MIN && whole.size <= PLAYLOG_PASSWORD_MAX;
    if (question == QUESTION_REPEAT_PASSWORD)
        return span_equal(whole, text_span(&answers->new_password));
    if (question == QUESTION_OWN_GAMERTAG) {
        const struct seat *owner = player_seat(session, session->guide->screen.player);
        return owner && span_equal_ignoring_case(name, span_of(owner->gamertag));
    }
    if (asks_for_name(question)) return is_display_name(name) && !is_name_taken(session, name);
    if (question == QUESTION_FRIEND || question == QUESTION_INVITEE ||
        question == QUESTION_RECIPIENT)
        return fits_gamertag(name);
    if (question == QUESTION_PLAYER_REPORT) return field->text.size <= PLAYLOG_MESSAGE_TEXT_MAX;
    if (question == QUESTION_MESSAGE && field->text.size > PLAYLOG_MESSAGE_TEXT_MAX) return false;
    return question == QUESTION_NONE || question == QUESTION_DESCRIPTION || field->text.size > 0;
}
