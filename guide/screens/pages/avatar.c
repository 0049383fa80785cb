#include "guide/screens/pages/avatar.h"

#include "guide/screens/portrait.h"

const struct avatar_section avatar_sections[] = {
    {3, {TRAIT_FACE, TRAIT_SKIN_COLOR, TRAIT_NOSE}},
    {3, {TRAIT_EYES, TRAIT_EYE_COLOR, TRAIT_EYEBROWS}},
    {1, {TRAIT_MOUTH}},
    {2, {TRAIT_HAIR, TRAIT_HAIR_COLOR}},
    {2, {TRAIT_FACIAL_HAIR, TRAIT_HAIR_COLOR}},
    {2, {TRAIT_GLASSES, TRAIT_GLASSES_COLOR}},
    {2, {TRAIT_HEADWEAR, TRAIT_HEADWEAR_COLOR}},
    {2, {TRAIT_CLOTHES, TRAIT_CLOTHES_COLOR}},
    {1, {TRAIT_EXTRA}},
    {2, {TRAIT_BACKDROP, TRAIT_BACKDROP_COLOR}},
};

struct choice_row avatar_choice_row(uint32_t section, uint32_t row)
{
    for (uint32_t i = 0; i < avatar_sections[section].trait_count; i++) {
        enum avatar_trait trait = avatar_sections[section].traits[i];
        uint32_t width = trait_is_color(trait) ? COLORS_PER_ROW : SHAPES_PER_ROW;
        uint32_t rows = trait_choice_count(trait) / width;
        if (row < rows) return (struct choice_row){trait, row * width, width};
        row -= rows;
    }
    return (struct choice_row){0};
}

/* Returns an avatar whose colours are the nearest to those of a portrait. */
static struct avatar like_portrait(uint32_t portrait)
{
    static const struct {
        enum portrait_part part;
        enum avatar_trait trait;
        uint8_t choices[PART_KINDS];
    } nearest[] = {
        {PART_BACKDROP, TRAIT_BACKDROP_COLOR, {6, 1, 4, 0, 7, 8, 3, 9}},
        {PART_SKIN, TRAIT_SKIN_COLOR, {0, 1, 3, 4, 5, 7, 8, 9}},
        {PART_HAIR, TRAIT_HAIR, {2, 10, 7, 9, 4, 11, 14, 6}},
        {PART_HAIR_COLOR, TRAIT_HAIR_COLOR, {0, 1, 2, 5, 7, 9, 15, 12}},
        {PART_SHIRT, TRAIT_CLOTHES_COLOR, {11, 0, 4, 19, 7, 1, 6, 10}},
    };
    struct avatar avatar = avatar_random(portrait);
    memset(avatar.shapes, 0, sizeof avatar.shapes);
    for (size_t i = 0; i < COUNT_OF(nearest); i++) {
        uint32_t choice = nearest[i].choices[portrait_part(portrait, nearest[i].part)];
        avatar_set(&avatar, nearest[i].trait, trait_choice(nearest[i].trait, choice));
    }
    return avatar;
}

struct avatar avatar_being_edited(struct owner owner)
{
    struct avatar avatar = seat_avatar(owner.seat);
    if (avatar.origin == AVATAR_PORTRAIT) avatar = like_portrait(avatar_portrait(&avatar));
    avatar.origin = AVATAR_CHOSEN;
    return avatar;
}

struct avatar avatar_preview(struct owner owner)
{
    const struct avatar_editor *editor = &owner.system->avatar;
    if (editor->part != AVATAR_PART_CHOICES) return seat_avatar(owner.seat);
    struct avatar avatar = avatar_being_edited(owner);
    struct choice_row row = avatar_choice_row(owner.system->place.list.focus, editor->row);
    avatar_set(&avatar, row.trait, trait_choice(row.trait, row.first + editor->column));
    return avatar;
}

static uint32_t count_rows(struct owner owner, enum page_id page)
{
    (void)owner;
    (void)page;
    return COUNT_OF(avatar_sections);
}

/* A title that hides the portrait has no use for an avatar either. */
static bool may_edit(struct owner owner, enum page_id page)
{
    (void)page;
    return owner.seat->kind != SEAT_GUEST && !title_hides(owner, PHRASE_portrait);
}

/* Each change is saved at once, so no way of leaving the editor loses one. */
static void change(struct action_context *context, struct owner owner, struct avatar avatar)
{
    struct avatar_editor *editor = &context->screen->system.avatar;
    struct avatar shown = seat_avatar(owner.seat);
    if (shown.origin == AVATAR_GIVEN) shown.origin = AVATAR_CHOSEN;
    if (avatar_equal(&avatar, &shown)) return;
    /* The first entry stays, so that undoing always leads back to where the player began. */
    if (editor->undo_count == AVATAR_UNDO_MAX) {
        editor->undo_count--;
        memmove(editor->undo + 1, editor->undo + 2, (editor->undo_count - 1) * sizeof avatar);
    }
    editor->undo[editor->undo_count++] = owner.seat->profile.avatar.own;
    context->reaction.effect = (struct effect){EFFECT_AVATAR, .avatar = avatar};
    context->reaction.sound = SOUND_TYPE;
}

static void press(struct action_context *context, struct owner owner, enum avatar_button button)
{
    struct avatar_editor *editor = &context->screen->system.avatar;
    const struct session *session = context->viewer.session;
    /* Otherwise the preview would hide a part of the result. */
    if (editor->part == AVATAR_PART_CHOICES) editor->part = AVATAR_PART_SECTIONS;
    if (button == AVATAR_SHUFFLE) {
        struct avatar avatar = avatar_random(load_eight(session->id.bytes) - session->sequence);
        avatar.origin = AVATAR_CHOSEN;
        change(context, owner, avatar);
    } else if (button == AVATAR_DONE) {
        system_go_back(context);
    } else if (editor->undo_count > 0) {
        context->reaction.effect =
            (struct effect){EFFECT_AVATAR, .avatar = editor->undo[--editor->undo_count]};
        context->reaction.sound = SOUND_BACK;
    } else {
        context->reaction.sound = SOUND_REFUSE;
    }
}

static void go_to(struct action_context *context, enum avatar_editor_part part)
{
    context->screen->system.avatar.part = part;
    context->reaction.sound = SOUND_MOVE;
}

/* The focus starts on the shape that the avatar has. */
static void go_to_choices(struct action_context *context, struct owner owner)
{
    struct avatar_editor *editor = &context->screen->system.avatar;
    struct avatar avatar = avatar_being_edited(owner);
    uint32_t shape = avatar_get(&avatar, avatar_sections[owner.system->place.list.focus].traits[0]);
    editor->row = shape / SHAPES_PER_ROW;
    editor->column = shape % SHAPES_PER_ROW;
    go_to(context, AVATAR_PART_CHOICES);
}

static void step_section(struct action_context *context, struct owner owner, bool goes_back)
{
    struct system_guide *system = &context->screen->system;
    system->place.list.focus =
        cycle(system->place.list.focus, COUNT_OF(avatar_sections), goes_back);
    context->reaction.sound = SOUND_MOVE;
    if (system->avatar.part == AVATAR_PART_CHOICES) go_to_choices(context, owner);
}

static void act_on_sections(struct action_context *context, struct owner owner)
{
    enum guide_action action = context->action->action;
    if (action == ACTION_UP || action == ACTION_DOWN)
        step_section(context, owner, action == ACTION_UP);
    else if (action == ACTION_RIGHT || action == ACTION_ACCEPT)
        go_to_choices(context, owner);
    else if (action == ACTION_LEFT)
        go_to(context, AVATAR_PART_BUTTONS);
    else if (action == ACTION_BACK)
        system_go_back(context);
}

static void act_on_choices(struct action_context *context, struct owner owner)
{
    struct avatar_editor *editor = &context->screen->system.avatar;
    enum guide_action action = context->action->action;
    uint32_t section = owner.system->place.list.focus;
    uint32_t width = avatar_choice_row(section, editor->row).count;
    assert(width > 0);
    if (action == ACTION_ACCEPT) {
        change(context, owner, avatar_preview(owner));
    } else if (action == ACTION_BACK || (action == ACTION_LEFT && editor->column == 0)) {
        go_to(context, AVATAR_PART_SECTIONS);
    } else if (action == ACTION_RIGHT && editor->column + 1 == width) {
        go_to(context, AVATAR_PART_BUTTONS);
    } else if (action == ACTION_LEFT || action == ACTION_RIGHT) {
        editor->column = cycle(editor->column, width, action == ACTION_LEFT);
        context->reaction.sound = SOUND_MOVE;
    } else if (action == ACTION_UP || action == ACTION_DOWN) {
        uint32_t row = action == ACTION_UP ? editor->row - 1 : editor->row + 1;
        uint32_t next_width = avatar_choice_row(section, row).count;
        if (next_width == 0) return;
        editor->row = row;
        editor->column = editor->column * next_width / width;
        context->reaction.sound = SOUND_MOVE;
    }
}

static void act_on_buttons(struct action_context *context, struct owner owner)
{
    struct avatar_editor *editor = &context->screen->system.avatar;
    enum guide_action action = context->action->action;
    if (action == ACTION_ACCEPT) {
        press(context, owner, (enum avatar_button)editor->button);
    } else if (action == ACTION_UP || action == ACTION_DOWN) {
        editor->button = cycle(editor->button, AVATAR_BUTTON_COUNT, action == ACTION_UP);
        context->reaction.sound = SOUND_MOVE;
    } else if (action == ACTION_LEFT) {
        go_to_choices(context, owner);
    } else if (action == ACTION_RIGHT || action == ACTION_BACK) {
        go_to(context, AVATAR_PART_SECTIONS);
    }
}

static void click(struct action_context *context, struct owner owner, uint32_t target)
{
    struct avatar_editor *editor = &context->screen->system.avatar;
    uint32_t row = (target - TARGET_AVATAR_CHOICE) / COLORS_PER_ROW;
    uint32_t column = (target - TARGET_AVATAR_CHOICE) % COLORS_PER_ROW;
    if (target - TARGET_AVATAR_BUTTON < AVATAR_BUTTON_COUNT) {
        editor->part = AVATAR_PART_BUTTONS;
        editor->button = target - TARGET_AVATAR_BUTTON;
        press(context, owner, (enum avatar_button)editor->button);
    } else if (column < avatar_choice_row(owner.system->place.list.focus, row).count) {
        editor->part = AVATAR_PART_CHOICES;
        editor->row = row;
        editor->column = column;
        change(context, owner, avatar_preview(owner));
    } else {
        go_to(context, AVATAR_PART_SECTIONS);
    }
}

static bool act(struct action_context *context, struct owner owner)
{
    enum guide_action action = context->action->action;
    bool goes_back =
        action == ACTION_PREVIOUS || action == ACTION_PAGE_UP || action == ACTION_SCROLL_UP;
    if (context->action->target != 0)
        click(context, owner, context->action->target);
    else if (goes_back || action == ACTION_NEXT || action == ACTION_PAGE_DOWN ||
             action == ACTION_SCROLL_DOWN)
        step_section(context, owner, goes_back);
    else if (action == ACTION_SHUFFLE || action == ACTION_UNDO)
        press(context, owner, action == ACTION_UNDO ? AVATAR_UNDO : AVATAR_SHUFFLE);
    else if (action == ACTION_CONFIRM)
        press(context, owner, AVATAR_DONE);
    else if (owner.system->avatar.part == AVATAR_PART_SECTIONS)
        act_on_sections(context, owner);
    else if (owner.system->avatar.part == AVATAR_PART_CHOICES)
        act_on_choices(context, owner);
    else
        act_on_buttons(context, owner);
    return true;
}

const struct page_rules avatar_rules = {count_rows, may_edit, .act = act};
