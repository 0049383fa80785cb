/* What every screen is drawn with. */
#ifndef GUIDE_VIEW_STAGE_H
#define GUIDE_VIEW_STAGE_H

#include "guide/paint/icons.h"
#include "guide/view/boxes.h"
#include "guide/view/theme.h"
#include "guide/view/view.h"
#include "guide/wording.h"
#include "io/file.h"

enum {
    HOTSPOTS_MAX = 96,
    WORDS_SIZE = 32 << 10,
};

/* Later ones lie over earlier ones. */
struct hotspot {
    struct box box;
    struct edges edges;
    float radius; /* of the light that the pointer puts on it; 0 for none */
    enum guide_action action;
    uint32_t target;
};

/* Values that glide to where the state says they are. */
struct motion {
    float presence; /* of the screen, 0 to 1 */
    float page;     /* the same for the page within it */
    float rail;     /* the row of its highlight; -1 has it jump */
    float scroll;   /* the row at the top */
    float blink;    /* seconds since the caret moved */
    uint32_t caret;
};

/* Reads that cost too much to make in every frame. They last until `reads_key` changes. */
struct reads {
    bool has_totals;
    struct award_totals totals;
    bool has_board;
    playlog_page *board;
    bool has_posts;
    uint32_t posts; /* in the outbox */
};

struct stage {
    struct canvas canvas;
    struct typesetter typesetter;
    struct wording wording;
    struct path title_directory;
    struct motion motion;
    struct reads reads;

    /* For one frame. */
    const struct scene *scene;
    const struct screen *screen;
    struct viewer viewer;
    struct hotspot hotspots[HOTSPOTS_MAX];
    uint32_t hotspot_count;
    char words[WORDS_SIZE];
    size_t words_size;
};

/* Texts. Those that are put together last for the frame. */

static inline struct span say(const struct stage *stage, enum phrase phrase)
{
    return stage->wording.phrases[phrase];
}

/* Puts the values in for {0}, {1} and {2}. */
struct span say_filled(struct stage *stage, struct span pattern, const struct span *values,
                       size_t count);

#define say_pattern(stage, pattern, ...)                               \
    say_filled((stage), (pattern), (const struct span[]){__VA_ARGS__}, \
               sizeof((const struct span[]){__VA_ARGS__}) / sizeof(struct span))
#define say_with(stage, phrase, ...) say_pattern((stage), say((stage), (phrase)), __VA_ARGS__)

struct span say_number(struct stage *stage, int64_t number);

/* In minutes, hours or days. Dates are left unsaid, as a replay does not know the time zone. */
struct span say_duration(struct stage *stage, playlog_ticks duration);

static inline struct box draw_text(struct stage *stage, struct span text, struct box box,
                                   struct style style)
{
    return text_draw(&stage->typesetter, &stage->canvas, text, box, style);
}

static inline struct box measure_text(struct stage *stage, struct span text, struct box box,
                                      struct style style)
{
    return text_measure(&stage->typesetter, &stage->canvas, text, box, style);
}

/* Makes a box clickable. */
void stage_hotspot(struct stage *stage, struct box box, float radius, enum guide_action action,
                   uint32_t target);

/* Moves `*value` on towards `goal`, and returns it. */
float stage_glide(const struct stage *stage, float *value, float goal);

/* The screens. */

void draw_message_box(struct stage *stage);
void draw_keyboard(struct stage *stage);
void draw_sign_in(struct stage *stage);
void draw_system(struct stage *stage);
void draw_toast(struct stage *stage);

#define TOAST_WIDTH 440.0F
#define TOAST_HEIGHT 88.0F

/* The system Guide leaves no room around itself, so its header makes some for a toast. */
struct box toast_berth(void);

/* The keyboard screen's parts, which sign-in uses to ask for a name. */
struct prompt {
    struct span title;
    struct span description;
    color description_tint;
    const struct editor *editor;
    bool is_masked;
};

void draw_prompt(struct stage *stage, const struct prompt *prompt);

#endif
