/* The avatar editor. */
#include "guide/screens/pages/avatar.h"
#include "events/avatar_shapes.h"
#include "guide/view/pages/pages.h"

#define SECTIONS_WIDTH 184.0F
#define CHOICES_WIDTH 410.0F
#define COLUMN_GAP 20.0F
#define BUTTON_SPACING 46.0F

/* The picture of a shape shows this part of the avatar. */
static const struct {
    enum phrase label;
    struct avatar_view view;
} traits[TRAIT_COUNT] = {
    [TRAIT_FACE] = {PHRASE_face, {50, 72}},
    [TRAIT_NOSE] = {PHRASE_nose, {56, 46}},
    [TRAIT_EYES] = {PHRASE_eyes, {50, 46}},
    [TRAIT_EYEBROWS] = {PHRASE_eyebrows, {45, 46}},
    [TRAIT_MOUTH] = {PHRASE_mouth, {60, 44}},
    [TRAIT_HAIR] = {PHRASE_hair, {48, 96}},
    [TRAIT_FACIAL_HAIR] = {PHRASE_facial_hair, {62, 64}},
    [TRAIT_GLASSES] = {PHRASE_glasses, {50, 64}},
    [TRAIT_HEADWEAR] = {PHRASE_headwear, {46, 92}},
    [TRAIT_CLOTHES] = {PHRASE_clothes, {70, 60}},
    [TRAIT_EXTRA] = {PHRASE_extra, {55, 64}},
    [TRAIT_BACKDROP] = {PHRASE_backdrop, {50, 100}},
    [TRAIT_SKIN_COLOR] = {.label = PHRASE_skin},
    [TRAIT_EYE_COLOR] = {.label = PHRASE_eye_color},
    [TRAIT_HAIR_COLOR] = {.label = PHRASE_hair_color},
    [TRAIT_GLASSES_COLOR] = {.label = PHRASE_color},
    [TRAIT_HEADWEAR_COLOR] = {.label = PHRASE_color},
    [TRAIT_CLOTHES_COLOR] = {.label = PHRASE_color},
    [TRAIT_BACKDROP_COLOR] = {.label = PHRASE_color},
};

static void draw_sections(struct ui *ui, struct box box, const struct page_frame *page)
{
    bool has_focus = page->owner.system->avatar.part == AVATAR_PART_SECTIONS;
    float spacing = box.height / (float)page->rows.extent.rows;
    for (uint32_t i = 0; i < page->rows.extent.rows; i++) {
        struct box row = inset(cut_top(&box, spacing), 0, 1);
        bool is_open = i == page->rows.list.focus;
        if (is_open)
            canvas_fill(&ui->canvas, row, row.height / 2, has_focus ? COLOR_ACCENT : COLOR_RAISED);
        ui_hotspot(ui, row, row.height / 2, ACTION_ACCEPT, TARGET_ROW + i);
        color tint = has_focus ? COLOR_ON_ACCENT : COLOR_TEXT;
        draw_text(ui, say(ui, traits[avatar_sections[i].traits[0]].label), inset(row, 16, 6),
                  is_open ? bold(18, tint) : plain(18, COLOR_MUTED));
    }
}

/* Takes off whatever would hide a trait in its pictures. */
static struct avatar uncovered(struct avatar avatar, enum avatar_trait trait)
{
    if (trait == TRAIT_BACKDROP) return avatar;
    avatar_set(&avatar, TRAIT_BACKDROP, BACKDROP_PLAIN);
    avatar_set(&avatar, TRAIT_HEADWEAR, HEADWEAR_NONE);
    if (trait == TRAIT_HAIR || trait == TRAIT_HEADWEAR) return avatar;
    avatar_set(&avatar, TRAIT_GLASSES, GLASSES_NONE);
    avatar_set(&avatar, TRAIT_FACIAL_HAIR, FACIAL_HAIR_NONE);
    if (trait == TRAIT_FACE || trait == TRAIT_EYEBROWS || trait == TRAIT_EXTRA)
        avatar_set(&avatar, TRAIT_HAIR, HAIR_CROPPED);
    return avatar;
}

static void draw_check(struct ui *ui, struct box badge)
{
    canvas_fill(&ui->canvas, badge, badge.height / 2, COLOR_PAGE);
    canvas_icon(&ui->canvas, inset(badge, 5, 5), ICON_CHECK, COLOR_TEXT);
}

static void draw_choice(struct ui *ui, struct box box, struct avatar avatar,
                        enum avatar_trait trait, uint32_t value)
{
    bool is_chosen = avatar_get(&avatar, trait) == value;
    if (trait_is_color(trait)) {
        canvas_fill(&ui->canvas, box, box.height / 2, value << 8 | 0xff);
        canvas_outline(&ui->canvas, box, box.height / 2, 1, with_alpha(COLOR_TEXT, 0x38));
        if (is_chosen) draw_check(ui, middle(box, 21, 21));
        return;
    }
    avatar = uncovered(avatar, trait);
    avatar_set(&avatar, trait, value);
    draw_avatar_part(ui, box, &avatar, traits[trait].view);
    if (is_chosen)
        draw_check(ui, (struct box){box.x + box.width - 23, box.y + box.height - 23, 24, 24});
}

static void draw_choices(struct ui *ui, struct box box, const struct page_frame *page)
{
    const struct avatar_editor *editor = &page->owner.system->avatar;
    struct avatar avatar = avatar_being_edited(page->owner);
    struct choice_row row;
    for (uint32_t number = 0; (row = avatar_choice_row(page->rows.list.focus, number)).count > 0;
         number++) {
        if (row.first == 0) {
            struct box label = cut_top(&box, 38);
            draw_text(ui, say(ui, traits[row.trait].label), inset(cut_bottom(&label, 26), 6, 2),
                      bold(15, COLOR_MUTED));
        }
        float side = box.width / (float)row.count;
        struct box line = cut_top(&box, side);
        for (uint32_t column = 0; column < row.count; column++) {
            struct box cell = cut_left(&line, side);
            float radius = trait_is_color(row.trait) ? side / 2 : side * 0.3F;
            if (editor->part == AVATAR_PART_CHOICES && editor->row == number &&
                editor->column == column)
                canvas_outline(&ui->canvas, cell, radius, 3, COLOR_ACCENT);
            draw_choice(ui, inset(cell, 5, 5), avatar, row.trait,
                        trait_choice(row.trait, row.first + column));
            ui_hotspot(ui, cell, radius, ACTION_ACCEPT,
                       TARGET_AVATAR_CHOICE + number * COLORS_PER_ROW + column);
        }
    }
}

static void draw_preview(struct ui *ui, struct box box, struct owner owner)
{
    static const enum phrase labels[AVATAR_BUTTON_COUNT] = {PHRASE_shuffle, PHRASE_undo,
                                                            PHRASE_done};
    const struct avatar_editor *editor = &owner.system->avatar;
    struct box buttons = cut_bottom(&box, AVATAR_BUTTON_COUNT * BUTTON_SPACING);
    struct avatar preview = avatar_preview(owner);
    cut_top(&box, 16);
    draw_avatar(ui, middle(box, box.width, box.width), &preview);
    for (uint32_t i = 0; i < AVATAR_BUTTON_COUNT; i++) {
        struct box button = cut_top(&buttons, BUTTON_SPACING);
        cut_top(&button, 6);
        bool has_focus = editor->part == AVATAR_PART_BUTTONS && editor->button == i;
        color tint = draw_button(ui, button, has_focus, TARGET_AVATAR_BUTTON + i);
        if (i == AVATAR_UNDO && editor->undo_count == 0) tint = with_alpha(tint, 0x70);
        draw_text(ui, say(ui, labels[i]), inset(button, 12, 8), centred(bold(17, tint)));
    }
}

void draw_avatar_editor(struct ui *ui, struct page_frame *page)
{
    struct box beside = {page->body.x, page->heading.y, page->body.width,
                         page->heading.height + page->body.height};
    cut_left(&beside, SECTIONS_WIDTH + COLUMN_GAP);
    page->heading.width = SECTIONS_WIDTH;
    page->heading = inset(page->heading, 12, 0);
    draw_sections(ui, cut_left(&page->body, SECTIONS_WIDTH), page);
    struct box choices = cut_left(&beside, CHOICES_WIDTH);
    cut_top(&choices, 6);
    draw_choices(ui, choices, page);
    cut_left(&beside, COLUMN_GAP);
    draw_preview(ui, beside, page->owner);
}
