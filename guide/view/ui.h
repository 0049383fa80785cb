/* The context that every screen is drawn with. */
#ifndef GUIDE_VIEW_UI_H
#define GUIDE_VIEW_UI_H

#include "engine/session/naming.h"
#include "guide/paint/icons.h"
#include "guide/view/boxes.h"
#include "guide/view/theme.h"
#include "guide/view/view.h"
#include "guide/wording.h"
#include "io/file.h"

enum {
    HOTSPOTS_MAX = 96,
    ARENA_SIZE = 32 << 10,
};

/* A hotspot is a clickable area. Later ones lie over earlier ones. */
struct hotspot {
    struct box box;
    struct edges edges;
    float radius; /* of the highlight under the pointer; 0 for none */
    enum guide_action action;
    uint32_t target;
};

/* These values are animated towards what the state says. */
struct motion {
    float opacity; /* of the screen, 0 to 1 */
    float page;    /* the same for the page within it */
    float sidebar; /* the row of its highlight; -1 has it jump */
    float scroll;  /* the row at the top */
    float blink;   /* seconds since the caret moved */
    uint32_t caret;
};

/* These cost too much to read in every frame. They last until the log or the session moves on. */
struct ui_cache {
    uint64_t position; /* of the log */
    uint64_t sequence; /* of the session */
    bool has_totals;
    struct award_totals totals;
    int64_t possible_score;
    uint32_t outbox_count;
    bool has_board;
    playlog_page *board;
};

struct ui {
    struct canvas canvas;
    struct typesetter typesetter;
    struct wording wording;
    struct theme theme;
    struct path title_directory;
    struct motion motion;
    struct ui_cache cache;
    bool is_mirrored;
    char decimal_separator;

    /* These last for one frame. */
    const struct scene *scene;
    const struct screen *screen;
    struct viewer viewer;
    struct hotspot hotspots[HOTSPOTS_MAX];
    uint32_t hotspot_count;
    struct edges caret; /* of the field that was last drawn */
    bool is_field_right_to_left;
    char arena[ARENA_SIZE];
    size_t arena_size;
};

/* Returns a phrase in the title's wording. Texts that are put together last for the frame. */
static inline struct span say(const struct ui *ui, enum phrase phrase)
{
    return ui->wording.phrases[phrase];
}

/* Returns what the host knows of accounts, which in a screenshot is nothing. */
static inline const struct account_texts *account_texts(const struct ui *ui)
{
    static const struct account_texts none;
    return ui->scene->account ? ui->scene->account : &none;
}

/* Returns one of those texts, or a placeholder if it is not known. */
static inline struct span say_private(const char *text)
{
    return span_of(text[0] ? text : PLAYLOG_SECRET_PLACEHOLDER);
}

/* Puts the values in for {0}, {1} and {2}. */
struct span say_filled(struct ui *ui, struct span pattern, const struct span *values, size_t count);

#define say_pattern(ui, pattern, ...)                               \
    say_filled((ui), (pattern), (const struct span[]){__VA_ARGS__}, \
               sizeof((const struct span[]){__VA_ARGS__}) / sizeof(struct span))
#define say_with(ui, phrase, ...) say_pattern((ui), say((ui), (phrase)), __VA_ARGS__)

/* Says a number that is written with a point, with the decimal separator of the language. */
struct span say_digits(struct ui *ui, struct span digits);
struct span say_number(struct ui *ui, int64_t number);
struct span say_decimal(struct ui *ui, struct decimal number);

/* Says one of the COUNTED_PHRASES that have a single value. */
struct span say_count(struct ui *ui, enum phrase phrase, int64_t count);

/* Translates a presence line, unless it is not the English line of that mode. */
struct span say_presence(struct ui *ui, uint32_t mode, struct span english);

/*
 * Says what a gamer is called, as the account in `seat` sees it. Anyone on a server may take any
 * display name, so that of someone who is not signed in here comes after their gamertag.
 */
struct span say_gamer(struct ui *ui, uint32_t seat, struct span gamertag);

/* Says how long ago something was. */
struct span say_age(struct ui *ui, playlog_ticks age);

/* Joins two texts with a dot between them, unless one is empty. */
struct span say_both(struct ui *ui, struct span first, struct span second);

/* Says a time in minutes, hours or days. No date is shown, as a replay lacks the time zone. */
struct span say_duration(struct ui *ui, playlog_ticks duration);

static inline struct box draw_text(struct ui *ui, struct span text, struct box box,
                                   struct text_style style)
{
    return text_draw(&ui->typesetter, &ui->canvas, text, box, style);
}

static inline struct box measure_text(struct ui *ui, struct span text, struct box box,
                                      struct text_style style)
{
    return text_measure(&ui->typesetter, &ui->canvas, text, box, style);
}

/* Makes a box clickable. */
void ui_hotspot(struct ui *ui, struct box box, float radius, enum guide_action action,
                uint32_t target);

/* Moves `*value` on towards `goal`, and returns it. */
float ui_ease(const struct ui *ui, float *value, float goal);

/* Each of these draws a screen, or the scene's toast. */
void draw_message_box(struct ui *ui);
void draw_report_screen(struct ui *ui);
void draw_keyboard(struct ui *ui);
void draw_question(struct ui *ui);
void draw_sign_in(struct ui *ui);
void draw_system(struct ui *ui);
void draw_toast(struct ui *ui);
void draw_ban(struct ui *ui);

#define TOAST_WIDTH 440.0F
#define TOAST_HEIGHT 88.0F

/* Returns the place for a toast in the header of the system Guide, which fills the screen. */
struct box toast_slot(void);

#endif
