#include "guide/screens/pages/sign_ins.h"

#include "guide/screens/pages/menus.h"

bool sign_ins_at(struct owner owner, uint32_t row, struct sign_in_row_event *found)
{
    struct event event;
    for (struct decoder rows = owner_rows(owner, CALL_GET_ACCOUNT); decoder_next(&rows, &event);) {
        if (event.type != EVENT_sign_in_row || row-- > 0) continue;
        *found = event.sign_in_row;
        return true;
    }
    return false;
}

uint32_t sign_ins_count(struct owner owner)
{
    uint32_t count = 0;
    struct event event;
    for (struct decoder rows = owner_rows(owner, CALL_GET_ACCOUNT); decoder_next(&rows, &event);)
        count += event.type == EVENT_sign_in_row;
    return count;
}

bool sign_ins_find_selected(struct owner owner, struct sign_in_row_event *found)
{
    for (uint32_t row = 0; sign_ins_at(owner, row, found); row++) {
        if (span_equal(found->id, span_of(owner.system->selection.id))) return true;
    }
    return false;
}

static uint32_t count_rows(struct owner owner, enum page_id page)
{
    (void)page;
    uint32_t count = sign_ins_count(owner);
    return count > 1 ? count + 1 : count;
}

/* With no id, the selection stands for all other sign-ins. */
static void choose(struct action_context *context, struct owner owner, uint32_t row)
{
    struct selection chosen = {{0}, {0}};
    struct sign_in_row_event it;
    if (sign_ins_at(owner, row, &it)) {
        if (it.is_current || it.id.size == 0 || it.id.size > ITEM_ID_MAX) {
            context->reaction.sound = SOUND_REFUSE;
            return;
        }
        memcpy(chosen.id, it.id.data, it.id.size);
    }
    context->screen->system.selection = chosen;
    system_go(context, PAGE_END_SIGN_IN, 0);
}

static void fill_end_sign_in(struct menu *menu, struct owner owner)
{
    bool is_of_one = owner.system->selection.id[0] != '\0';
    OFFER(menu, PHRASE_cancel, .kind = MENU_BACK);
    OFFER_EFFECT(menu, is_of_one ? PHRASE_end_sign_in : PHRASE_end_other_sign_ins,
                 EFFECT_END_SIGN_IN);
}

const struct page_rules sign_ins_rules = {count_rows, .accept = choose};
const struct page_rules end_sign_in_rules = {MENU_RULES, .fill_menu = fill_end_sign_in};
