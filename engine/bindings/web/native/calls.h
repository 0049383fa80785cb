/*
 * The public calls that take a struct or a callback, with plain arguments for JavaScript, which
 * makes all others directly. Each client has an instance of the module to itself.
 */
#ifndef ENGINE_BINDINGS_WEB_NATIVE_CALLS_H
#define ENGINE_BINDINGS_WEB_NATIVE_CALLS_H

#include <playlog/playlog.h>

/* Emscripten exports whatever is marked as used. */
#define JS_API __attribute__((used, visibility("default")))

JS_API playlog_result js_open(const char *app_name, const char *title_directory,
                              const char *game_version, const char *language, const char *endpoint,
                              uint32_t flags);
JS_API playlog_client *js_client(void);

/* Returns the message of the last failure, which may be that of js_open. */
JS_API const char *js_error(void);

/* These leave their JSON for js_reply, which returns NULL if memory ran out. */
JS_API playlog_result js_get_info(void);
JS_API playlog_result js_get_gamer(playlog_gamer gamer);
JS_API playlog_result js_get_profile(playlog_gamer gamer);
JS_API playlog_result js_get_achievements(playlog_gamer gamer);
JS_API playlog_result js_read_board(const char *board, int32_t mode, uint32_t start,
                                    uint32_t page_size, playlog_scope scope, const char *around,
                                    const char *const *gamertags, uint32_t gamertag_count,
                                    uint32_t seasons_ago);
JS_API const char *js_reply(void);

/*
 * Callbacks only queue messages, which this takes as lines of JSON. It returns NULL if memory ran
 * out. Each has the `user` of its callback, which JavaScript uses for a number.
 */
JS_API const char *js_take_messages(void);
JS_API playlog_callback *js_completion_callback(void);
JS_API playlog_listener *js_listener(void);

/* Free the columns with free(). */
JS_API playlog_column *js_new_columns(uint32_t count);
JS_API void js_set_column(playlog_column *columns, uint32_t index, const char *name,
                          playlog_column_type type, int64_t integer, double real, const char *data,
                          size_t size);
JS_API playlog_result js_begin_rate(playlog_gamer gamer, const char *board, int32_t mode,
                                    int64_t rating, const playlog_column *columns, size_t count,
                                    void *user);

JS_API playlog_result js_begin_message_box(int32_t player, const char *title, const char *text,
                                           const char *first, const char *second, const char *third,
                                           int32_t focus, playlog_icon icon, void *user);
JS_API playlog_result js_begin_keyboard(int32_t player, const char *title, const char *description,
                                        const char *text, bool is_password, bool is_private,
                                        void *user);

JS_API bool js_guide_input(playlog_input_kind kind, playlog_device device, playlog_key key,
                           int32_t player, uint32_t control, float x, float y, const char *text);

/* Returns the control of playlog_guide_next_release, or 0 if there is none. */
JS_API uint32_t js_guide_next_release(void);

#endif
