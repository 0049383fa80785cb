/* The calls that draw, and the passing of time between them. */
#include "guide/host/host.h"
#include "io/system.h"

#include <inttypes.h>
#include <math.h>

/* After a longer pause, as for loading, a toast goes on from where it was. */
#define FRAME_SECONDS_MAX 0.1F

static playlog_result open_view(playlog_client *client)
{
    struct guide_host *host = client->host;
    if (host->view) return PLAYLOG_OK;
    playlog_error problem = {0};
    TRY(view_open(client->title_directory.text, text_span(&client->session.guide->language),
                  &host->view, &problem, &client->error));
    if (problem.result != PLAYLOG_OK) client_announce_problem(client, &problem);
    return PLAYLOG_OK;
}

/* Returns the toast to draw. Each gets its full time, however late the game comes to draw it. */
static const struct toast *advance_toasts(playlog_client *client, float elapsed)
{
    struct guide_host *host = client->host;
    const struct toasts *toasts = &client->session.guide->toasts;
    host->toast_age += elapsed;
    if (host->is_toast_shown &&
        (host->toast_age >= TOAST_SECONDS || host->next_toast < toasts_oldest(toasts))) {
        host->is_toast_shown = false;
        host->next_toast++;
    }
    if (host->next_toast < toasts_oldest(toasts)) host->next_toast = toasts_oldest(toasts);
    if (host->next_toast == toasts->count) return NULL;

    const struct toast *toast = toast_numbered(toasts, host->next_toast);
    if (!host->is_toast_shown) {
        host->is_toast_shown = true;
        host->toast_age = 0;
        host_play(client, toast->kind == TOAST_AWARD ? SOUND_UNLOCK : SOUND_NOTICE);
    }
    return toast;
}

static playlog_result draw_scene(playlog_client *client, uint32_t width, uint32_t height)
{
    TRY(open_view(client));
    struct guide_host *host = client->host;
    int64_t now_ns = clock_steady_ns();
    const float one_frame = 1.0F / 60;
    float elapsed = host->drawn_at_ns ? (float)(now_ns - host->drawn_at_ns) / 1e9F : one_frame;
    host->drawn_at_ns = now_ns;

    struct scene scene = {
        .session = &client->session,
        .width = width,
        .height = height,
        .private_field = host_private_field(client),
        .composition = host_composition(client),
        .is_texture_lost = host->is_texture_lost,
        .shows_password = host->shows_password,
        .pictures = host_pictures(client),
        .store = client->playback ? NULL : client->locations.store.text,
        .ban = online_ban(client->online),
        .has_keyboard = host->has_keyboard,
        .has_own_talk_control = client->voice.has_own_control,
        .has_pointer = host->has_pointer,
        .pointer_x = host->pointer_x,
        .pointer_y = host->pointer_y,
        .is_animated = !host_has_switch(client, PLAYLOG_REDUCED_MOTION),
        .elapsed = fminf(elapsed, FRAME_SECONDS_MAX),
    };
    host->is_texture_lost = false;
    host->account.code_age_seconds = (uint32_t)((now_ns - host->codes_made_ns) / SECOND_NS);
    if (!client->playback) scene.account = &host->account;
    scene.uses_pad = scene.private_field ? host->private_uses_pad : client->session.guide->uses_pad;
    scene.texts =
        online_message_texts(client->online, client->session.players[host_screen(client)->player]);
    if (!client->playback && host->recipient_count > 0)
        scene.recipient = host->recipients[0].gamertag;
    scene.toast = advance_toasts(client, scene.elapsed);
    scene.toast_age = host->toast_age;
    return view_draw(host->view, &scene, &host->frame) ? PLAYLOG_OK
                                                       : fail_no_memory(&client->error);
}

static playlog_result draw_frame(playlog_client *client, uint32_t width, uint32_t height,
                                 const playlog_frame **frame)
{
    static const playlog_frame nothing = {0};
    *frame = &nothing;
    if (width - 1 >= SCREEN_SIDE_MAX || height - 1 >= SCREEN_SIDE_MAX)
        return fail(&client->error, PLAYLOG_OUT_OF_RANGE,
                    "the screen is %" PRIu32 " by %" PRIu32 " pixels; each side must be 1 to %d",
                    width, height, SCREEN_SIDE_MAX);
    struct guide_host *host = host_of(client);
    if (!host) return PLAYLOG_NO_MEMORY;
    host->undrawn_updates = 0;
    if (host_due_prompt(client) != ACTION_NONE) {
        host->has_drawn_for_prompt = true;
        client->host_has_input = true;
    }
    const struct guide *guide = client->session.guide;
    if (guide->screen.kind == SCREEN_NONE && host->next_toast == guide->toasts.count &&
        !view_is_fading(host->view)) {
        host->drawn_at_ns = 0;
        return PLAYLOG_OK;
    }
    TRY(draw_scene(client, width, height));
    *frame = &host->frame;
    return PLAYLOG_OK;
}

bool playlog_guide_caret(const playlog_client *client, playlog_rect *caret)
{
    return client && caret && client->host &&
           view_caret(client->host->view, client->session.guide, caret);
}

void playlog_guide_forget_texture(playlog_client *client)
{
    if (!client || !client->host) return;
    client->host->is_texture_lost = true;
    client->host->image_took_texture = false;
}

playlog_result playlog_guide_draw(playlog_client *client, uint32_t width, uint32_t height,
                                  const playlog_frame **frame)
{
    TRY(client_check_place(client, frame));
    if (client->host && client->host->image_took_texture) playlog_guide_forget_texture(client);
    return draw_frame(client, width, height, frame);
}

playlog_result playlog_guide_draw_image(playlog_client *client, uint32_t width, uint32_t height,
                                        const playlog_image **image)
{
    static const playlog_image nothing = {0};
    TRY(client_check_place(client, image));
    *image = &nothing;
    const playlog_frame *frame = NULL;
    TRY(draw_frame(client, width, height, &frame));
    struct guide_host *host = client->host;
    if (frame->stale.width > 0) host->image_took_texture = true;
    host->image = (playlog_image){.width = width, .height = height};
    if (host->view && !view_rasterize(host->view, frame, &host->image))
        return fail_no_memory(&client->error);
    *image = &host->image;
    return PLAYLOG_OK;
}
