// SPDX-License-Identifier: GPL-2.0-or-later
#include "html/trend_page.h"

#include "base/escape.h"
#include "base/memory.h"
#include "base/output.h"
#include "names/naming.h"
#include "reports/trend_table.h"

#include <stdlib.h>

// The plot lies within these coordinates of its picture, and its axes are captioned outside them.
enum { LEFT = 130, RIGHT = 880, TOP = 12, BOTTOM = 132, WIDTH = 900, HEIGHT = 160 };

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width\">\n<title>Trend</title>\n<style>\n"
    ":root { color-scheme: light dark; font: 14px system-ui, sans-serif; }\n"
    "body { max-width: 900px; margin: 16px auto; padding: 0 12px; overflow-wrap: anywhere; }\n"
    "h1 { font-size: 20px; } h2 { margin-top: 32px; font-size: 16px; } h3 { font-size: 14px; }\n"
    "text { fill: currentColor; font-size: 12px; } .end { text-anchor: end; }\n"
    "line { stroke: #8885; } polyline { fill: none; stroke: #888; stroke-width: 2; }\n"
    "circle { fill: #888; } .grew { fill: #d43; } .shrank { fill: #28d; }\n"
    "th, td { padding: 1px 8px; text-align: right; white-space: nowrap; }\n"
    "tr > :last-child { text-align: left; white-space: normal; }\n"
    "small { color: #888; font: inherit; } :target { background: #fc04; }\n</style>\n";

typedef struct {
    FILE *out;
    const Trend *trend;
    const Series *series;
    Span span;
} Plot;

static double x_of(const Plot *plot, size_t snapshot)
{
    size_t gaps = larger(plot->trend->snapshot_count, 2) - 1;
    return LEFT + (double)(RIGHT - LEFT) * (double)snapshot / (double)gaps;
}

static double y_of(const Plot *plot, uint64_t cost)
{
    return BOTTOM - (BOTTOM - TOP) * span_share(plot->span, cost);
}

static void draw_text(const Plot *plot, double x, double y, bool ends_there, const char *text)
{
    fprintf(plot->out, "<text x=\"%.1f\" y=\"%.1f\"%s>", x, y, ends_there ? " class=\"end\"" : "");
    escape_html(plot->out, text);
    fputs("</text>\n", plot->out);
}

static void draw_level(const Plot *plot, uint64_t cost)
{
    double y = y_of(plot, cost);
    fprintf(plot->out, "<line x1=\"%d\" x2=\"%d\" y1=\"%.1f\" y2=\"%.1f\"/>\n", LEFT, RIGHT, y, y);
    draw_text(plot, LEFT - 10, y + 4, true, number_grouped(cost).text);
}

// `step` is NULL for an ordinary point.
static void draw_point(const Plot *plot, size_t snapshot, const Step *step)
{
    uint64_t cost = plot->series->costs[snapshot];
    if (step)
        fprintf(plot->out, "<a href=\"#step%td\"><circle r=\"6\" class=\"%s\"",
                step - plot->trend->steps, figures_growth(step->figures) > 0 ? "grew" : "shrank");
    else
        fputs("<circle r=\"2.5\"", plot->out);
    fprintf(plot->out, " cx=\"%.1f\" cy=\"%.1f\"><title>", x_of(plot, snapshot), y_of(plot, cost));
    escape_html(plot->out, snapshot_name(&plot->trend->snapshots[snapshot]));
    fprintf(plot->out, ": %s</title></circle>%s\n", number_grouped(cost).text, step ? "</a>" : "");
}

static bool is_own(const Plot *plot, const Step *step)
{
    return trend_series(plot->trend, step->series) == plot->series;
}

static void draw_plot(const Plot *plot)
{
    const Trend *trend = plot->trend;
    const Series *series = plot->series;
    size_t count = trend->snapshot_count;
    fprintf(plot->out, "<svg viewBox=\"0 0 %d %d\">\n", WIDTH, HEIGHT);
    draw_level(plot, plot->span.low);
    draw_level(plot, plot->span.high);
    draw_text(plot, LEFT, HEIGHT - 6, false, snapshot_name(trend->snapshots));
    draw_text(plot, RIGHT, HEIGHT - 6, true, snapshot_name(&trend->snapshots[count - 1]));
    fputs("<polyline points=\"", plot->out);
    for (size_t i = 0; i < count; i++) {
        if (series->is_present[i])
            fprintf(plot->out, "%.1f,%.1f ", x_of(plot, i), y_of(plot, series->costs[i]));
    }
    fputs("\"/>\n", plot->out);
    for (size_t i = 0; i < count; i++) {
        if (series->is_present[i])
            draw_point(plot, i, NULL);
    }
    for (size_t i = 0; i < trend->step_count; i++) {
        if (is_own(plot, &trend->steps[i]))
            draw_point(plot, trend->steps[i].to, &trend->steps[i]);
    }
    fputs("</svg>\n", plot->out);
}

static void write_cause(FILE *out, const Cause *cause)
{
    List cells = trend_table_cause_cells(cause);
    const char *place = symbol_place(&cause->symbol);
    fputs("<tr>", out);
    for (size_t i = 0; i < cells.count; i++)
        fprintf(out, "<td>%s</td>", cells.items[i]);
    fputs("<td>", out);
    escape_html(out, naming_show(cause->symbol.name));
    fputs(" <small>", out);
    escape_html(out, place ? place : "");
    fputs("</small></td></tr>\n", out);
    list_free(&cells);
}

static void write_step(FILE *out, const Trend *trend, const Step *step)
{
    static const char *const headings[] = {TREND_CAUSE_HEADINGS};
    char *description = trend_table_describe_step(trend, step);
    fprintf(out, "<h3 id=\"step%td\">Step ", step - trend->steps);
    escape_html(out, description);
    free(description);
    fputs("</h3>\n<table>\n<tr>", out);
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        fprintf(out, "<th>%s</th>", headings[i]);
    fputs("</tr>\n", out);
    for (size_t i = 0; i < step->cause_count; i++)
        write_cause(out, &step->causes[i]);
    fputs("</table>\n", out);
}

static void write_series(FILE *out, const Trend *trend, const Series *series)
{
    Plot plot = {out, trend, series, trend_span(trend, series)};
    fputs("<h2>", out);
    escape_html(out, trend_caption(trend, series));
    fprintf(out, " <small>%s</small></h2>\n", figures_percent_text(trend_overall(series)).text);
    draw_plot(&plot);
    for (size_t i = 0; i < trend->step_count; i++) {
        if (is_own(&plot, &trend->steps[i]))
            write_step(out, trend, &trend->steps[i]);
    }
}

void trend_page_write(const char *path, const Trend *trend)
{
    Output output = output_open(path);
    fprintf(output.stream, "%s<h1>", head);
    escape_html(output.stream, trend->event);
    fprintf(output.stream, " in %s profiles</h1>\n<p>Steps above %s are marked.</p>\n",
            number_grouped(trend->snapshot_count).text, number_percent(trend->threshold).text);
    for (size_t i = 0; i < trend->series.count; i++)
        write_series(output.stream, trend, trend_series(trend, i));
    output_commit(&output);
}
