#include "guide/screens/pages/options.h"

#include "guide/screens/portrait.h"

static const struct option settings[] = {
    {PHRASE_portrait, OPTION_LINK, PAGE_PORTRAIT},
    {PHRASE_game_defaults, OPTION_LINK, PAGE_GAME_DEFAULTS},
    {PHRASE_sounds, OPTION_INVERSE_SWITCH, SETTING_SILENT},
    {PHRASE_reduced_motion, OPTION_SWITCH, SETTING_REDUCED_MOTION},
    {PHRASE_auto_sign_in, OPTION_SWITCH, SETTING_AUTO_SIGN_IN},
    {PHRASE_save_report, OPTION_WISH, WISH_REPORT},
    {PHRASE_sign_out, OPTION_WISH, WISH_SIGN_OUT},
};

/* A guest has all but the first two. */
static const struct option online_settings[] = {
    {PHRASE_status, OPTION_ACCOUNT, PLAYLOG_SET_STATUS},
    {PHRASE_zone, OPTION_ACCOUNT, PLAYLOG_SET_ZONE},
    {PHRASE_game_defaults, OPTION_LINK, PAGE_GAME_DEFAULTS},
    {PHRASE_sounds, OPTION_INVERSE_SWITCH, SETTING_SILENT},
    {PHRASE_reduced_motion, OPTION_SWITCH, SETTING_REDUCED_MOTION},
    {PHRASE_save_report, OPTION_WISH, WISH_REPORT},
    {PHRASE_sign_out, OPTION_WISH, WISH_SIGN_OUT},
};

static uint32_t first_online_setting(struct owner owner)
{
    return owner.seat->kind == SEAT_GUEST ? 2 : 0;
}

static const struct option game_defaults[] = {
    {PHRASE_difficulty, OPTION_CHOICE, SETTING_DIFFICULTY},
    {PHRASE_sensitivity, OPTION_CHOICE, SETTING_SENSITIVITY},
    {PHRASE_camera, OPTION_CHOICE, SETTING_CAMERA},
    {PHRASE_primary_color, OPTION_COLOR, SETTING_PRIMARY_COLOR},
    {PHRASE_secondary_color, OPTION_COLOR, SETTING_SECONDARY_COLOR},
    {PHRASE_auto_aim, OPTION_SWITCH, SETTING_FIRST_SWITCH},
    {PHRASE_auto_center, OPTION_SWITCH, SETTING_FIRST_SWITCH + 1},
    {PHRASE_right_stick, OPTION_SWITCH, SETTING_FIRST_SWITCH + 2},
    {PHRASE_invert_y, OPTION_SWITCH, SETTING_FIRST_SWITCH + 3},
    {PHRASE_manual_gears, OPTION_SWITCH, SETTING_FIRST_SWITCH + 4},
    {PHRASE_button_throttle, OPTION_SWITCH, SETTING_FIRST_SWITCH + 5},
    {PHRASE_button_brake, OPTION_SWITCH, SETTING_FIRST_SWITCH + 6},
};

static const struct option portrait[] = {
    {PHRASE_backdrop, OPTION_PART, PART_BACKDROP},
    {PHRASE_skin, OPTION_PART, PART_SKIN},
    {PHRASE_hair, OPTION_PART, PART_HAIR},
    {PHRASE_hair_color, OPTION_PART, PART_HAIR_COLOR},
    {PHRASE_eyes, OPTION_PART, PART_EYES},
    {PHRASE_mouth, OPTION_PART, PART_MOUTH},
    {PHRASE_extra, OPTION_PART, PART_EXTRA},
    {PHRASE_shirt, OPTION_PART, PART_SHIRT},
    {PHRASE_shuffle, OPTION_SHUFFLE, 0},
};

static const struct option game_content[] = {
    {PHRASE_test_purchase, OPTION_WISH, WISH_PURCHASE},
};

static const struct {
    const struct option *options;
    struct extent extent;
} pages[PAGE_COUNT] = {
    [PAGE_SETTINGS] = {settings, {COUNT_OF(settings), COUNT_OF(settings)}},
    [PAGE_GAME_DEFAULTS] = {game_defaults, {COUNT_OF(game_defaults), COUNT_OF(settings)}},
    [PAGE_PORTRAIT] = {portrait, {COUNT_OF(portrait), COUNT_OF(portrait)}},
    [PAGE_GAME_CONTENT] = {game_content, {1, 1}},
};

const struct option *options_of(struct owner owner, enum page_id page)
{
    if (page == PAGE_SETTINGS && owner.viewer->session->remote)
        return online_settings + first_online_setting(owner);
    return pages[page].options;
}

static struct extent extent(struct owner owner, enum page_id page)
{
    if (page == PAGE_SETTINGS && owner.viewer->session->remote)
        return (struct extent){COUNT_OF(online_settings) - first_online_setting(owner),
                               COUNT_OF(online_settings)};
    bool is_empty = page == PAGE_GAME_CONTENT && !owner.viewer->session->simulates_trial;
    return is_empty ? (struct extent){0, 1} : pages[page].extent;
}

static uint32_t cycle(uint32_t value, uint32_t count, bool goes_back)
{
    return (value + (goes_back ? count - 1 : 1)) % count;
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

static void change(struct turn *turn, const struct profile *profile, const struct option *option)
{
    bool goes_back = turn->action->action == ACTION_LEFT;
    bool is_portrait = option->kind == OPTION_PART || option->kind == OPTION_SHUFFLE;
    enum profile_setting setting =
        is_portrait ? SETTING_PORTRAIT : (enum profile_setting)option->subject;
    uint32_t value = is_portrait ? portrait_of(profile) : profile_get(profile, setting);
    if (option->kind == OPTION_CHOICE) {
        value = cycle(value, SETTING_CHOICES, goes_back);
    } else if (option->kind == OPTION_COLOR) {
        value = next_color(value, goes_back);
    } else if (option->kind == OPTION_PART) {
        enum portrait_part part = (enum portrait_part)option->subject;
        value =
            portrait_with(value, part, cycle(portrait_part(value, part), PART_KINDS, goes_back));
    } else if (option->kind == OPTION_SHUFFLE) {
        value = hash_number(value) | 1U << 31;
    } else {
        value = !value;
    }
    turn->reaction.wish = WISH_SETTING;
    turn->reaction.setting = setting;
    turn->reaction.value = value;
    turn->reaction.cue = CUE_TYPE;
}

uint32_t options_account_value(struct owner owner, playlog_social_action act)
{
    if (act == PLAYLOG_SET_ZONE) return owner_profile(owner).zone % zone_words.count;
    return owner.seat->status;
}

static void change_account(struct turn *turn, struct owner owner, playlog_social_action act)
{
    uint32_t count = act == PLAYLOG_SET_ZONE ? zone_words.count : status_words.count;
    bool goes_back = turn->action->action == ACTION_LEFT;
    system_send_act(turn, act, cycle(options_account_value(owner, act), count, goes_back));
}

static void note_report(struct turn *turn)
{
    struct system_guide *system = &turn->screen->system;
    struct span name = turn->action->text;
    bool is_saved = is_identifier(name);
    system->report = is_saved ? REPORT_SAVED : REPORT_FAILED;
    if (is_saved) system->report_name = line_of(name);
    turn->reaction.cue = is_saved ? CUE_NOTICE : CUE_REFUSE;
}

static bool act(struct turn *turn, struct owner owner)
{
    const struct page_place *place = &turn->screen->system.place;
    if (extent(owner, place->page).rows == 0) return false;
    const struct option *option = &options_of(owner, place->page)[place->list.focus];
    enum guide_action action = turn->action->action;
    bool has_arrows = option->kind == OPTION_CHOICE || option->kind == OPTION_COLOR ||
                      option->kind == OPTION_PART || option->kind == OPTION_ACCOUNT;
    bool is_arrow = action == ACTION_LEFT || action == ACTION_RIGHT;
    if (action == ACTION_REPORTED) {
        note_report(turn);
    } else if (action != ACTION_ACCEPT && !(has_arrows && is_arrow)) {
        return false;
    } else if (option->kind == OPTION_LINK) {
        system_go(turn, (enum page_id)option->subject, 0);
    } else if (option->kind == OPTION_ACCOUNT) {
        change_account(turn, owner, (playlog_social_action)option->subject);
    } else if (option->kind == OPTION_WISH) {
        turn->reaction.wish = (enum wish)option->subject;
        turn->reaction.cue = CUE_ACCEPT;
        if (option->subject == WISH_PURCHASE) turn->screen->system.is_on_rail = true;
    } else {
        change(turn, &owner.seat->profile, option);
    }
    return true;
}

const struct page_rules options_rules = {.extent = extent, .act = act};
