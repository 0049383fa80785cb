/* Pictures, which the browser decodes and scales. */
#include "guide/paint/browser/canvas.h"
#include "io/digest.h"

bool picture_decode(struct span file, struct bitmap square)
{
    if (!is_png(file) && !is_jpeg(file)) return false;
    struct digest digest = digest_of(file);
    return playlog_picture_draw(digest_hex(&digest).text, file.data, file.size, &square);
}

uint32_t pictures_decoded_late(void)
{
    return playlog_pictures_decoded();
}
