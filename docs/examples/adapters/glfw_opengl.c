/*
 * The Guide with GLFW and OpenGL. Home opens it, and Escape quits.
 * cc glfw_opengl.c $(pkg-config --cflags --libs playlog-glfw playlog-opengl gl)
 */
#include <playlog/glfw.h>
#include <playlog/opengl.h>
#include <playlog/playlog.h>
#include <stdio.h>

struct game {
    GLFWwindow *window;
    playlog_opengl *drawing;
};

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers)
{
    (void)scancode;
    (void)modifiers;
    if (key == GLFW_KEY_ESCAPE && action == GLFW_PRESS) glfwSetWindowShouldClose(window, GLFW_TRUE);
}

static void draw_game(void)
{
    glClearColor(0.2F, 0.4F, 0.6F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

static void present(void *user)
{
    struct game *game = user;
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(game->window, &width, &height);
    draw_game();
    playlog_opengl_draw(game->drawing, width, height);
    glfwSwapBuffers(game->window);
}

static playlog_result play(playlog_client *client, struct game *game)
{
    playlog_glfw *input = NULL;
    playlog_result result = playlog_opengl_open(client, glfwGetProcAddress, &game->drawing);
    if (result == PLAYLOG_OK)
        result = playlog_glfw_open(client, game->window, present, game, &input);
    while (result == PLAYLOG_OK && !glfwWindowShouldClose(game->window)) {
        playlog_glfw_poll_events(input);
        playlog_update(client);
        present(game);
    }
    playlog_glfw_close(input);
    playlog_opengl_close(game->drawing);
    return result;
}

int main(void)
{
    struct game game = {0};
    if (glfwInit()) game.window = glfwCreateWindow(854, 480, "playlog", NULL, NULL);
    if (!game.window) {
        (void)fputs("There is no window with OpenGL.\n", stderr);
        return 1;
    }
    glfwMakeContextCurrent(game.window);
    glfwSwapInterval(1);
    glfwSetKeyCallback(game.window, on_key);

    playlog_options options = PLAYLOG_OPTIONS("adapters");
    playlog_client *client = NULL;
    playlog_result result = playlog_open(&options, &client, NULL);
    if (result == PLAYLOG_OK) result = play(client, &game);
    if (result != PLAYLOG_OK) (void)fprintf(stderr, "%s\n", playlog_result_name(result));
    playlog_close(client);
    glfwTerminate();
    return result != PLAYLOG_OK;
}
