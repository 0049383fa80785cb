/* What the console sends besides pages. */
#include "service/console/pages/pages.h"
#include "service/rules/uploads.h"

extern const unsigned char console_style[];
extern const size_t console_style_size;

enum console_status serve_style(struct visit *visit)
{
    visit->type = "text/css; charset=utf-8";
    add_header(visit, "Cache-Control", "max-age=600");
    put_bytes(&visit->out, console_style, console_style_size);
    return STATUS_OK;
}

enum console_status serve_icon(struct visit *visit)
{
    visit->type = "image/svg+xml";
    add_header(visit, "Cache-Control", "max-age=600");
    put_text(&visit->out,
             "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 20 20'>"
             "<rect width='20' height='20' rx='5' fill='#212941'/><path fill='#ffc24b' "
             "d='M10 3q1.2 5.8 7 7-5.8 1.2-7 7-1.2-5.8-7-7 5.8-1.2 7-7z'/></svg>");
    return STATUS_OK;
}

enum console_status serve_picture(struct visit *visit)
{
    const struct asset_event *asset = first_row(
        SOME_ROWS(visit->tables, asset, by_hash, .hash = span_of(query_text(visit, "hash"))));
    if (!asset || asset->is_model) return STATUS_NOT_FOUND;
    playlog_error error;
    for (uint64_t note = asset->first_note; visit->out.size < asset->size; note++) {
        if (append_note(visit->console->follower.log, note, &visit->out, &error) != PLAYLOG_OK)
            return show_message(visit, STATUS_FAILED, "The picture is lost", error.message);
    }
    visit->type = "image/png";
    add_header(visit, "Cache-Control", "private, max-age=86400");
    return STATUS_OK;
}

enum console_status serve_bundle(struct visit *visit)
{
    const struct upload_event *upload =
        FIND_ROW(visit->tables, upload, .id = span_of(query_text(visit, "id")));
    if (!upload || upload->kind != UPLOAD_REPORT || !upload_is_complete(visit->tables, upload))
        return STATUS_NOT_FOUND;
    playlog_error error;
    if (upload_read(visit->console->follower.log, visit->tables, upload, &visit->out, &error) !=
        PLAYLOG_OK)
        return show_message(visit, STATUS_FAILED, "The bundle cannot be read", error.message);
    visit->type = "application/octet-stream";
    add_header(visit, "Content-Disposition",
               plain(visit, "attachment; filename=\"crash-%.8s.playlog\"", upload->id.data));
    return STATUS_OK;
}
