/* Tells a banned player why, and for how long. */
#include "engine/online/online.h"
#include "guide/view/widgets.h"

#define BAN_WIDTH 780.0F
#define BAN_HEIGHT 62.0F
#define LINE_HEIGHT 24.0F
#define LINE_BYTES 60

static bool tells_of_ban(const struct ui *ui, const struct toast *toast)
{
    if (!toast) return false;
    if (toast->kind == TOAST_SIGN_IN_REFUSED) return toast->refused.reason == PLAYLOG_REASON_BANNED;
    const struct seat *seat = session_seat(ui->viewer.session, toast->seat);
    return toast->kind == TOAST_SIGNED_OUT && seat &&
           seat->sign_out_reason == PLAYLOG_REASON_BANNED;
}

/* The panel takes the edge of the screen that the toast leaves free. */
static struct box place_of(const struct ui *ui, float height)
{
    const struct guide *guide = ui->viewer.session->guide;
    struct box screen = canvas_screen(&ui->canvas);
    struct box safe = inset(screen, 0, screen.height * 0.035F);
    bool is_at_top =
        guide->screen.kind == SCREEN_NONE && guide->toasts.position >= PLAYLOG_BOTTOM_LEFT;
    return middle(is_at_top ? cut_top(&safe, height) : cut_bottom(&safe, height), BAN_WIDTH,
                  height);
}

void draw_ban(struct ui *ui)
{
    const struct ban *ban = ui->scene->ban;
    const struct screen *screen = &ui->viewer.session->guide->screen;
    bool is_signing_in = screen->kind == SCREEN_SIGN_IN && !screen->question;
    if (!ban || !(is_signing_in || tells_of_ban(ui, ui->scene->toast))) return;
    playlog_ticks left = ban->until - remote_now(ui->viewer.session);
    if (ban->until != 0 && left <= 0) return;

    ui->canvas.opacity = 1;
    size_t lines = (strlen(ban->reason) + LINE_BYTES - 1) / LINE_BYTES;
    struct box box = place_of(ui, BAN_HEIGHT + LINE_HEIGHT * (float)(lines < 3 ? lines : 3));
    uint32_t hotspots = ui->hotspot_count;
    draw_panel(ui, box, 22);
    ui->hotspot_count = hotspots; /* The panel takes no input. */
    box = inset(box, 24, 16);
    struct span end = ban->until != 0 ? say_with(ui, PHRASE_ban_ends, say_duration(ui, left))
                                      : say(ui, PHRASE_ban_has_no_end);
    draw_text(ui, end, cut_top(&box, 30), bold(19, COLOR_BAD));
    draw_text(ui, span_of(ban->reason), box, at_top(down_to(plain(18, COLOR_TEXT), 13)));
}
