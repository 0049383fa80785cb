#include "guide/screens/pages/options.h"

static const struct option settings[] = {
    {PHRASE_status, OPTION_ACCOUNT, .action = PLAYLOG_SET_STATUS, .condition = SHOWN_TO_ACCOUNT},
    {PHRASE_zone, OPTION_ACCOUNT, .action = PLAYLOG_SET_ZONE, .condition = SHOWN_TO_ACCOUNT},
    {PHRASE_portrait, OPTION_LINK, .page = PAGE_PORTRAIT, .condition = SHOWN_WITH_PORTRAIT},
    {PHRASE_avatar, OPTION_LINK, .page = PAGE_AVATAR, .condition = SHOWN_WITHOUT_PORTRAIT},
    {PHRASE_game_defaults, OPTION_LINK, .page = PAGE_GAME_DEFAULTS},
    {PHRASE_sounds, OPTION_INVERSE_SWITCH, .setting = SETTING_SILENT},
    {PHRASE_reduced_motion, OPTION_SWITCH, .setting = SETTING_REDUCED_MOTION},
    {PHRASE_auto_sign_in, OPTION_SWITCH, .setting = SETTING_AUTO_SIGN_IN,
     .condition = SHOWN_OFFLINE},
    {PHRASE_save_report, OPTION_EFFECT, .effect = EFFECT_REPORT},
    {PHRASE_change_name, OPTION_NAME, .condition = SHOWN_IF_NAMED},
    {PHRASE_sign_out, OPTION_EFFECT, .effect = EFFECT_SIGN_OUT},
    {PHRASE_delete_profile, OPTION_LINK, .page = PAGE_DELETE_PROFILE, .condition = SHOWN_OFFLINE},
    {0},
};

static const struct option game_defaults[] = {
    {PHRASE_difficulty, OPTION_CHOICE, .setting = SETTING_DIFFICULTY},
    {PHRASE_sensitivity, OPTION_CHOICE, .setting = SETTING_SENSITIVITY},
    {PHRASE_camera, OPTION_CHOICE, .setting = SETTING_CAMERA},
    {PHRASE_primary_color, OPTION_COLOR, .setting = SETTING_PRIMARY_COLOR},
    {PHRASE_secondary_color, OPTION_COLOR, .setting = SETTING_SECONDARY_COLOR},
    {PHRASE_auto_aim, OPTION_SWITCH, .setting = SETTING_FIRST_SWITCH},
    {PHRASE_auto_center, OPTION_SWITCH, .setting = SETTING_FIRST_SWITCH + 1},
    {PHRASE_right_stick, OPTION_SWITCH, .setting = SETTING_FIRST_SWITCH + 2},
    {PHRASE_invert_y, OPTION_SWITCH, .setting = SETTING_FIRST_SWITCH + 3},
    {PHRASE_manual_gears, OPTION_SWITCH, .setting = SETTING_FIRST_SWITCH + 4},
    {PHRASE_button_throttle, OPTION_SWITCH, .setting = SETTING_FIRST_SWITCH + 5},
    {PHRASE_button_brake, OPTION_SWITCH, .setting = SETTING_FIRST_SWITCH + 6},
    {0},
};

static const struct option portrait[] = {
    {PHRASE_backdrop, OPTION_PART, .part = PART_BACKDROP},
    {PHRASE_skin, OPTION_PART, .part = PART_SKIN},
    {PHRASE_hair, OPTION_PART, .part = PART_HAIR},
    {PHRASE_hair_color, OPTION_PART, .part = PART_HAIR_COLOR},
    {PHRASE_eyes, OPTION_PART, .part = PART_EYES},
    {PHRASE_mouth, OPTION_PART, .part = PART_MOUTH},
    {PHRASE_extra, OPTION_PART, .part = PART_EXTRA},
    {PHRASE_shirt, OPTION_PART, .part = PART_SHIRT},
    {PHRASE_shuffle, .kind = OPTION_SHUFFLE},
    {0},
};

static const struct option game_content[] = {
    {PHRASE_test_purchase, OPTION_EFFECT, .effect = EFFECT_PURCHASE, .condition = SHOWN_IN_TRIAL},
    {0},
};

static bool has_portrait(struct owner owner)
{
    const struct profile *profile = &owner.seat->profile;
    return !session_is_since(owner.viewer->session, "0.2.0") ||
           (profile->portrait != 0 && profile->avatar.own.origin < AVATAR_CHOSEN);
}

static bool is_shown(struct owner owner, const struct option *option)
{
    const struct session *session = owner.viewer->session;
    enum option_condition condition = option->condition;
    if (title_hides(owner, option->label)) return false;
    if (option->kind == OPTION_LINK && !system_offers(owner, option->page)) return false;
    if (condition == SHOWN_TO_ACCOUNT) return seat_is_account(owner.seat);
    if (condition == SHOWN_IF_NAMED)
        return session_is_since(session, "0.2.0") && owner.seat->kind != SEAT_GUEST;
    if (condition == SHOWN_WITH_PORTRAIT || condition == SHOWN_WITHOUT_PORTRAIT)
        return owner.seat->kind == SEAT_PROFILE &&
               has_portrait(owner) == (condition == SHOWN_WITH_PORTRAIT);
    if (condition == SHOWN_IN_TRIAL) return session->simulates_trial;
    return condition == SHOWN_ALWAYS || !owner_is_online(owner);
}

const struct option *options_at(struct owner owner, enum page_id page, uint32_t row)
{
    const struct option *option = guide_pages[page].rules->options;
    for (; option->kind != OPTION_END; option++) {
        if (is_shown(owner, option) && row-- == 0) break;
    }
    return option;
}

static uint32_t count_rows(struct owner owner, enum page_id page)
{
    uint32_t count = 0;
    for (const struct option *option = guide_pages[page].rules->options; option->kind != OPTION_END;
         option++)
        count += is_shown(owner, option);
    return count;
}

static bool has_rows(struct owner owner, enum page_id page)
{
    return count_rows(owner, page) > 0;
}

/* A colour that someone wrote into the file counts as none of these. */
static uint32_t next_color(uint32_t color, bool goes_back)
{
    static const uint32_t colors[] = {
        0,          0xffe5484d, 0xfff76b15, 0xffffc53d, 0xff99d52a, 0xff30a46c, 0xff12a594,
        0xff0090ff, 0xff3e63dd, 0xff8e4ec6, 0xffe93d82, 0xffad7f58, 0xffffffff, 0xff111111,
    };
    uint32_t at = COUNT_OF(colors) - 1;
    while (at > 0 && colors[at] != color)
        at--;
    return colors[cycle(at, COUNT_OF(colors), goes_back)];
}

static void change(struct action_context *context, const struct profile *profile,
                   const struct option *option)
{
    bool goes_back = context->action->action == ACTION_LEFT;
    bool is_portrait = option->kind == OPTION_PART || option->kind == OPTION_SHUFFLE;
    enum profile_setting setting = is_portrait ? SETTING_PORTRAIT : option->setting;
    uint32_t value = is_portrait ? portrait_of(profile) : profile_get(profile, setting);
    if (option->kind == OPTION_CHOICE) {
        value = cycle(value, SETTING_CHOICES, goes_back);
    } else if (option->kind == OPTION_COLOR) {
        value = next_color(value, goes_back);
    } else if (option->kind == OPTION_PART) {
        uint32_t kind = cycle(portrait_part(value, option->part), PART_KINDS, goes_back);
        value = portrait_with(value, option->part, kind);
    } else if (option->kind == OPTION_SHUFFLE) {
        value = hash_number(value) | 1U << 31;
    } else {
        value = !value;
    }
    context->reaction.effect = (struct effect){EFFECT_SETTING, .setting = {setting, value}};
    context->reaction.sound = SOUND_TYPE;
}

uint32_t options_account_value(struct owner owner, playlog_social_action action)
{
    if (action == PLAYLOG_SET_ZONE) return owner_profile(owner).zone % zone_words.count;
    return owner.seat->status;
}

static void change_account(struct action_context *context, struct owner owner,
                           playlog_social_action action)
{
    uint32_t count = action == PLAYLOG_SET_ZONE ? zone_words.count : status_words.count;
    bool goes_back = context->action->action == ACTION_LEFT;
    uint32_t choice = cycle(options_account_value(owner, action), count, goes_back);
    system_send(context, (struct effect){EFFECT_SOCIAL, .social = {action, choice}});
}

static void note_report(struct action_context *context)
{
    struct system_guide *system = &context->screen->system;
    struct span name = context->action->text;
    bool is_saved = is_identifier(name);
    system->report = is_saved ? REPORT_SAVED : REPORT_FAILED;
    if (is_saved) system->report_name = dialog_text_of(name);
    context->reaction.sound = is_saved ? SOUND_NOTICE : SOUND_REFUSE;
}

static bool act(struct action_context *context, struct owner owner)
{
    const struct page_place *place = &context->screen->system.place;
    const struct option *option = options_at(owner, place->page, place->list.focus);
    if (option->kind == OPTION_END) return false;
    enum guide_action action = context->action->action;
    bool has_arrows = option->kind == OPTION_CHOICE || option->kind == OPTION_COLOR ||
                      option->kind == OPTION_PART || option->kind == OPTION_ACCOUNT;
    bool is_arrow = action == ACTION_LEFT || action == ACTION_RIGHT;
    if (action == ACTION_REPORTED) {
        note_report(context);
    } else if (action != ACTION_ACCEPT && !(has_arrows && is_arrow)) {
        return false;
    } else if (option->kind == OPTION_LINK) {
        context->screen->system.selection = selection_of(span_of(owner.seat->gamertag));
        system_go(context, option->page, 0);
    } else if (option->kind == OPTION_NAME) {
        system_run(context, &(struct menu_action){.kind = MENU_ASK, .question = QUESTION_NEW_NAME});
    } else if (option->kind == OPTION_ACCOUNT) {
        change_account(context, owner, option->action);
    } else if (option->kind == OPTION_EFFECT) {
        context->reaction.effect.kind = option->effect;
        context->reaction.sound = SOUND_ACCEPT;
        if (option->effect == EFFECT_PURCHASE) context->screen->system.is_on_sidebar = true;
    } else {
        change(context, &owner.seat->profile, option);
    }
    return true;
}

const struct page_rules settings_rules = {count_rows, .act = act, .options = settings};
const struct page_rules game_defaults_rules = {count_rows, has_rows, .act = act,
                                               .options = game_defaults};
const struct page_rules portrait_rules = {count_rows, .act = act, .options = portrait};
const struct page_rules game_content_rules = {count_rows, has_rows, .act = act,
                                              .options = game_content};
