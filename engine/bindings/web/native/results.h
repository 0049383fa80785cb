/* The API's results as JSON, in the shapes of src/types.ts. Numbers of 64 bits are strings. */
#ifndef ENGINE_BINDINGS_WEB_NATIVE_RESULTS_H
#define ENGINE_BINDINGS_WEB_NATIVE_RESULTS_H

#include "io/json/writer.h"

#include <playlog/playlog.h>

void js_put_int64(struct json_writer *json, int64_t value);
void js_put_achievements(struct json_writer *json, const playlog_achievements *achievements);
void js_put_answer(struct json_writer *json, const playlog_answer *answer);
void js_put_gamer(struct json_writer *json, const playlog_gamer_info *gamer);
void js_put_info(struct json_writer *json, const playlog_info *info);
void js_put_notice(struct json_writer *json, const playlog_notice *notice);
void js_put_page(struct json_writer *json, const playlog_page *page);
void js_put_profile(struct json_writer *json, const playlog_profile *profile);

#endif
