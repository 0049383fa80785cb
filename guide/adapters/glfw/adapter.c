/* Opening and closing, each frame's polling, and the frames that run while the game waits. */
#include "guide/adapters/glfw/adapter.h"

#include <stdlib.h>

/* A game that takes the cursor while the Guide is up, or as it closes, gets it afterwards. */
static void borrow_cursor(playlog_glfw *adapter)
{
    struct glfw_cursor *cursor = &adapter->cursor;
    int mode = glfwGetInputMode(adapter->window, GLFW_CURSOR);
    if (cursor->is_saved && mode == GLFW_CURSOR_NORMAL) return;
    cursor->is_saved = true;
    cursor->mode = mode;
    glfwGetCursorPos(adapter->window, &cursor->x, &cursor->y);
    glfwSetInputMode(adapter->window, GLFW_CURSOR, GLFW_CURSOR_NORMAL);
    glfwGetCursorPos(adapter->window, &adapter->pointer_x, &adapter->pointer_y);
}

static void restore_cursor(playlog_glfw *adapter)
{
    struct glfw_cursor *cursor = &adapter->cursor;
    if (!cursor->is_saved) return;
    cursor->is_saved = false;
    if (glfwGetInputMode(adapter->window, GLFW_CURSOR) != GLFW_CURSOR_NORMAL) return;
    glfwSetInputMode(adapter->window, GLFW_CURSOR, cursor->mode);
    /* A camera that follows the cursor's movements would otherwise jump. */
    if (cursor->mode == GLFW_CURSOR_DISABLED)
        glfwSetCursorPos(adapter->window, cursor->x, cursor->y);
}

/* Catches up with a Guide that has opened or closed. */
static void follow_guide(playlog_glfw *adapter)
{
    for (playlog_input release; playlog_guide_next_release(adapter->client, &release);) {
        if (release.device == PLAYLOG_DEVICE_PAD)
            playlog_glfw_rest_gamepads(adapter);
        else
            playlog_glfw_release_control(adapter, &release);
    }
    if (playlog_guide_is_visible(adapter->client)) {
        borrow_cursor(adapter);
        /* A stick inside its dead zone is no press to the Guide, yet could move the game. */
        playlog_glfw_rest_gamepads(adapter);
    } else {
        restore_cursor(adapter);
    }
}

void playlog_glfw_poll_events(playlog_glfw *adapter)
{
    if (adapter) follow_guide(adapter);
    glfwPollEvents();
    if (!adapter) return;
    playlog_glfw_read_gamepads(adapter);
    follow_guide(adapter);
}

static bool run_modal_frame(playlog_client *client, void *user)
{
    (void)client;
    playlog_glfw *adapter = user;
    uint64_t start = glfwGetTimerValue();
    playlog_glfw_poll_events(adapter);
    if (glfwWindowShouldClose(adapter->window)) return false;
    adapter->present(adapter->present_user);

    double spent_seconds = (double)(glfwGetTimerValue() - start) / (double)glfwGetTimerFrequency();
    double left_seconds = MODAL_FRAME_MS / 1000.0 - spent_seconds;
    if (left_seconds > 0) glfwWaitEventsTimeout(left_seconds);
    return true;
}

playlog_result playlog_glfw_open(playlog_client *client, GLFWwindow *window,
                                 playlog_present *present, void *user, playlog_glfw **adapter)
{
    if (adapter) *adapter = NULL;
    if (!client || !window || !adapter) return PLAYLOG_INVALID_ARGUMENT;
    playlog_glfw *opened = malloc(sizeof *opened);
    if (!opened) return PLAYLOG_NO_MEMORY;
    *opened = (playlog_glfw){
        .client = client, .window = window, .present = present, .present_user = user};
    if (!playlog_glfw_install_callbacks(opened)) {
        free(opened);
        return PLAYLOG_INVALID_OPERATION;
    }
    if (present) playlog_guide_set_modal_frame(client, run_modal_frame, opened);
    *adapter = opened;
    return PLAYLOG_OK;
}

void playlog_glfw_close(playlog_glfw *adapter)
{
    if (!adapter) return;
    if (adapter->present) playlog_guide_set_modal_frame(adapter->client, NULL, NULL);
    restore_cursor(adapter);
    playlog_glfw_remove_callbacks(adapter);
    free(adapter);
}
