#pragma once

#include <spikecube/plot/cube_script.hpp>
#include <spikecube/plot/cube_view.hpp>
#include <spikecube/plot/figure.hpp>
#include <spikecube/plot/report_style.hpp>

namespace spikecube::plot {

/// Text in columns. `rounded` turns numbers into cells.
struct table {
    list<std::string> header;
    list<list<std::string>> rows{};
};

/// One HTML page that needs no other file and no network. All that it is given stays text, except
/// the SVG of figures.
class report {
public:
    /// A larger download is left out of the page, which says so.
    static constexpr std::size_t max_download_bytes = 8'000'000;

    explicit report(std::string_view title) : title_(escaped(title)) {}

    void heading(std::string_view words) { body_ += element("h2", words) + '\n'; }
    void paragraph(std::string_view words) { body_ += element("p", words) + '\n'; }

    void add(const table& cells) {
        require(!cells.header.empty(), "a table of ", cells.rows.size(), " rows has no columns");
        std::string rows;
        for (const auto& each : cells.rows) {
            require(each.size() == cells.header.size(), "a table of ", cells.header.size(),
                    " columns has a row of ", each.size());
            rows += row("td", each);
        }
        body_ += text(R"(<div class="table"><table><thead>)", row("th", cells.header),
                      "</thead><tbody>\n", rows, "</tbody></table></div>\n");
    }

    /// A numbered figure, with links that save its SVG and its CSV.
    void add(const figure& picture) {
        require(!picture.svg.empty(), "the figure '", picture.title, "' has no SVG");
        const std::string name = text("figure-", ++figures_);
        body_ +=
            text("<figure>\n", picture.svg, "<figcaption>",
                 element("strong", text("Figure ", figures_, ". ", picture.title, '.')), ' ',
                 escaped(picture.caption), link("SVG", name + ".svg", "image/svg+xml", picture.svg),
                 link("CSV", name + ".csv", "text/csv", picture.csv), "</figcaption>\n</figure>\n");
    }

    /// A cube that can be turned, with a weight threshold, and a time slider over any clusters.
    void add(const network& cube, const list<std::string>& channels = {},
             const cluster_frames& clusters = {}) {
        body_ += detail::cube_view(cube, channels, clusters);
        has_cube_ = true;
    }

    /// A link that saves any text, such as GraphML, as a file of this name.
    void attach(std::string_view file_name, std::string_view content) {
        body_ += text("<p>Download", link(file_name, file_name, "text/plain", content), "</p>\n");
    }

    [[nodiscard]] std::string html() const {
        return text(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>)",
                    title_, "</title>\n<style>", detail::report_style,
                    "</style>\n</head>\n<body>\n<h1>", title_, "</h1>\n", body_,
                    has_cube_ ? text("<script>", detail::cube_script, "</script>\n") : "",
                    "</body>\n</html>\n");
    }

private:
    static std::string element(std::string_view tag, std::string_view words) {
        return text('<', tag, '>', escaped(words), "</", tag, '>');
    }

    static std::string row(std::string_view tag, const list<std::string>& cells) {
        std::string html = "<tr>";
        for (const std::string& cell : cells) html += element(tag, cell);
        return html + "</tr>\n";
    }

    static std::string percent_encoded(std::string_view bytes) {
        constexpr std::string_view digits = "0123456789ABCDEF";
        constexpr std::string_view special = "\"#%&'<>?\\";
        std::string url;
        for (const char letter : bytes) {
            const auto code = static_cast<unsigned char>(letter);
            if (code > ' ' && code < 127 && special.find(letter) == std::string_view::npos)
                url += letter;
            else
                url += {'%', digits[code / 16], digits[code % 16]};
        }
        return url;
    }

    static std::string link(std::string_view words, std::string_view file_name,
                            std::string_view type, std::string_view content) {
        if (content.size() > max_download_bytes)
            return text(" (", escaped(words), " is left out: it has ", content.size(), " bytes.)");
        return text(R"( <a download=")", escaped(file_name), R"(" href="data:)", type,
                    ";charset=utf-8,", percent_encoded(content), "\">", escaped(words), "</a>");
    }

    std::string title_;
    std::string body_;
    index figures_ = 0;
    bool has_cube_ = false;
};

}  // namespace spikecube::plot
