#include <spikecube/plot/bars.hpp>
#include <spikecube/plot/clusters.hpp>
#include <spikecube/plot/connections.hpp>
#include <spikecube/plot/curves.hpp>
#include <spikecube/plot/head.hpp>
#include <spikecube/plot/matrix.hpp>
#include <spikecube/plot/raster.hpp>
#include <spikecube/plot/signal.hpp>

#include "io/markup.hpp"

namespace plot = sc::plot;
using support::occurrences;

namespace {

/// Every figure that shows a value for each channel, or for each pair.
sc::list<plot::figure> figures_of(const Eigen::MatrixXd& values,
                                  const sc::list<std::string>& names) {
    sc::list<sc::channel> channels;
    sc::ablation_table table;
    for (const std::string& name : names) {
        const double score = values(channels.count(), 0);
        channels.push_back({name});
        table.rows.push_back({name, "", {score, score, score}, {}, {}});
    }
    return {plot::curves(values, names),
            plot::heat_map({values, names, names}),
            plot::head_network(values, channels, {.directed = true}),
            plot::bars({values.col(0).begin(), values.col(0).end()}, names),
            plot::ablation_intervals(table),
            plot::signal_with_spikes(values.cast<float>(),
                                     sc::spike_trains::Ones(values.rows(), values.cols()), names)};
}

void check_sound(const plot::figure& picture) {
    INFO(picture.title);
    CHECK(occurrences(picture.svg, "nan") == 0);
    CHECK(occurrences(picture.svg, "inf") == occurrences(picture.svg, ">inf</text>"));
    CHECK(picture.svg.size() < 1'000'000);
    CHECK(sc::printable(picture.svg + picture.csv) == picture.svg + picture.csv);
}

sc::list<std::string> numbered(sc::index count, const std::string& stem) {
    sc::list<std::string> names;
    while (names.count() < count) names.push_back(sc::text(stem, names.size()));
    return names;
}

}  // namespace

TEST_CASE("Ticks are round numbers that cover the values") {
    const plot::detail::scale axis{plot::detail::extent{-0.7, 4.2}.rounded_out(), 0, 600};
    CHECK(axis.ticks(100) == sc::list<double>{-1, 0, 1, 2, 3, 4, 5});
    CHECK(axis(2) == 300);
    CHECK(plot::detail::tick_text(3 * 0.1) == "0.3");
}

TEST_CASE("A long name loses its middle and no part of a character") {
    CHECK(plot::detail::shortened("脳脳脳脳脳脳脳脳脳脳12", 62) == "脳脳…12");
    CHECK(plot::detail::shortened("Fp1", 62) == "Fp1");
}

TEST_CASE("Names stay text in every figure") {
    const auto names = support::awkward_names();
    auto figures = figures_of(Eigen::MatrixXd{{1, 2}, {3, 4}}, names);
    figures.push_back(plot::cluster_map(support::tiny_cube(), {0, 1, -1}, names));
    figures.push_back(plot::connections(support::tiny_cube(), names));
    for (const plot::figure& picture : figures) {
        check_sound(picture);
        support::check_stays_text(picture.svg);
    }
}

TEST_CASE("Figures are sound for values that have no range") {
    for (const double value : {0.0, -3.0, 1e-320, 1e30})
        for (const sc::index count : {1, 3})
            for (const auto& picture :
                 figures_of(Eigen::MatrixXd::Constant(count, count, value), numbered(count, "x")))
                check_sound(picture);
    for (const double value : {HUGE_VAL, std::nan("")}) {
        const Eigen::MatrixXd values = Eigen::MatrixXd::Constant(2, 2, value);
        check_sound(plot::heat_map({values, {"a", "b"}, {"a", "b"}}));
        check_sound(plot::signal_with_spikes(values.cast<float>(), {}, {"a", "b"}));
    }
    for (const auto& picture : figures_of(Eigen::MatrixXd{{NAN, 1}, {2, NAN}}, {"a", "b"}))
        check_sound(picture);
    CHECK(occurrences(plot::bars({HUGE_VAL, 1}, {"a", "b"}).svg, ">inf</text>") == 1);
    const sc::network lone{sc::points::Zero(3, 1), {}, {}};
    check_sound(plot::connections(lone));
    check_sound(plot::cluster_map(lone, {-1}, {}));
    sc::raster silent(3, 0);
    silent.push({});
    check_sound(plot::spike_raster(silent));
}

TEST_CASE("Figures stay small for 530 channels with long names") {
    for (const auto& picture :
         figures_of(Eigen::MatrixXd::Random(530, 530), numbered(530, std::string(300, 'W'))))
        check_sound(picture);
}

TEST_CASE("Figures stay small for 150000 neurons") {
    sc::network cube{sc::space::box(50, 60, 50), {}, {}};
    const auto all = sc::indices<sc::unit>(cube.neuron_count());
    for (const sc::unit n : all) cube.synapses.push_back({n, n / 2, 1});
    check_sound(plot::connections(cube));
    check_sound(plot::cluster_map(cube, sc::list<sc::index>(all.size(), 0), {"Cz"}));
    sc::raster spikes(cube.neuron_count(), 0);
    spikes.push(all);
    const plot::figure rates = plot::spike_raster(spikes);
    check_sound(rates);
    CHECK(occurrences(rates.csv, "\n0,1000,1\n") == 1);
}

TEST_CASE("A long curve keeps its one peak and breaks at a gap") {
    Eigen::VectorXd values = Eigen::VectorXd::Zero(100'000);
    values[12'345] = 1;
    values.segment(50'000, 10'000).setConstant(NAN);
    const std::string path = plot::detail::trace(Eigen::VectorXd::LinSpaced(100'000, 0, 1), values,
                                                 {{0, 1}, 0, 500}, {{0, 1}, 200, 7});
    CHECK(occurrences(path, "V7L") == 1);
    CHECK(occurrences(path, "M") == 2);
    CHECK(occurrences(path, "L") < 500);
}

TEST_CASE("Connections above the threshold are blue if positive and red if negative") {
    const auto lines = [](const plot::figure& picture, const char* paint) {
        return occurrences(picture.svg, sc::text("stroke=\"", paint)) - 1;  // less the legend's
    };
    const plot::figure all = plot::connections(support::tiny_cube());
    CHECK(lines(all, plot::detail::blue) == 6);  // two synapses in three views
    CHECK(lines(all, plot::detail::red) == 3);
    const plot::figure strong = plot::connections(support::tiny_cube(), {}, {.threshold = 0.3});
    CHECK(lines(strong, plot::detail::red) == 0);
    CHECK(strong.csv.ends_with("\"weight\"\n0,1,0.5\n"));
}

TEST_CASE("A cluster map shows the nearest neuron and names only clusters that exist") {
    const sc::network column{sc::space::box(1, 1, 2), {}, {}};
    const auto picture = plot::cluster_map(column, {0, 1}, {"low", "high", "empty"});
    const auto discs = [&](sc::index c) {
        return occurrences(picture.svg, "fill=\"" + plot::detail::category(c, 3));
    };
    CHECK(discs(0) == 2);  // it is hidden from above
    CHECK(discs(1) == 3);
    CHECK(occurrences(picture.svg, "empty") == 0);
    CHECK(picture.csv.ends_with("\n1,0,0,10,\"high\"\n"));
}

TEST_CASE("A signal is listed with the lines that encode each channel") {
    const sc::spike_trains lines{{0, 0}, {1, 0}, {0, 0}, {0, -1}};
    const auto picture =
        plot::signal_with_spikes(sc::series{{1, 2}, {3, 4}}, lines, {"a", "b"}, {.channels = {1}});
    CHECK(picture.csv == "\"step\",\"b\",\"b line 1\",\"b line 2\"\n\"0\",3,1,0\n\"1\",4,0,-1\n");
}

TEST_CASE("A raster lists the spikes of neurons and not of inputs") {
    sc::raster spikes(3, 1);
    spikes.push({}, std::array{3});
    spikes.push(std::array{2});
    CHECK(plot::spike_raster(spikes).csv == "\"step\",\"neuron\"\n1,2\n");
}

TEST_CASE("Electrodes lie on the head with the nose up and left on the left") {
    const auto layout = plot::detail::lay_out({{"Fpz"}, {"T7"}, {"Cz"}, {"EOG"}});
    const sc::list<plot::detail::planar> expected{{0, 0.8}, {-0.85, 0}, {0, 0}};
    for (sc::index c = 0; c < 3; ++c) {
        CHECK(layout.places[c].x == Approx(expected[c].x).margin(0.12));
        CHECK(layout.places[c].y == Approx(expected[c].y).margin(0.12));
    }
    CHECK(layout.places[3].length() > 1);
    CHECK(plot::detail::lay_out({{"a"}, {"b"}}).shape == plot::detail::head_layout::kind::ring);
}

TEST_CASE("Only a directed network has arrows and both directions") {
    const Eigen::MatrixXd strength{{0, 1}, {-2, 0}};
    const auto directed = plot::head_network(strength, {{"C3"}, {"C4"}}, {.directed = true});
    CHECK(directed.csv.ends_with("\n\"C4\",\"C3\",-2\n\"C3\",\"C4\",1\n"));
    CHECK(occurrences(directed.svg, "z\"/>") == 2);
    const auto plain = plot::head_network(strength, {{"C3"}, {"C4"}});
    CHECK(plain.csv.ends_with("\"strength\"\n\"C3\",\"C4\",1\n"));
    CHECK(occurrences(plain.svg, "z\"/>") == 0);
}

TEST_CASE("A network ignores its diagonal and tells of pairs without a value") {
    const auto picture = plot::head_network(Eigen::MatrixXd{{HUGE_VAL, 1}, {NAN, NAN}},
                                            {{"C3"}, {"C4"}}, {.directed = true});
    CHECK(picture.caption == "Thicker lines are stronger. There is no value for 1 of 2 pairs.");
}

TEST_CASE("A confusion matrix shows its counts with a row for each true class") {
    const auto picture =
        plot::confusion_matrix({Eigen::MatrixX<sc::index>{{17, 3}, {0, 0}}}, {"a", "b"});
    CHECK(picture.csv == "\"true class\",\"a\",\"b\"\n\"a\",17,3\n\"b\",0,0\n");
    CHECK(occurrences(picture.svg, "#ffffff\">17</text>") == 1);
}

TEST_CASE("Figures refuse names and labels that do not match") {
    CHECK_REFUSED(plot::bars({1, 2}, {"a"}), "2 bars, but 1 names");
    CHECK_REFUSED(plot::cluster_map(support::tiny_cube(), {0}, {"a", "b"}), "3 neurons, but 1");
    CHECK_REFUSED(plot::cluster_map(support::tiny_cube(), {0, 1, 2}, {"a", "b"}), "but is 2");
    CHECK_REFUSED(plot::connections(support::tiny_cube(), {"a"}), "2 channels, but there are 1");
}

TEST_CASE("Bars, curves and rasters refuse what they cannot draw") {
    CHECK_REFUSED(plot::bars({}, {}), "there are 0 values");
    CHECK_REFUSED(plot::bars({NAN, NAN}, {"a", "b"}), "2 values, and all are nan");
    CHECK_REFUSED(plot::ablation_intervals({}), "there are 0 values");
    CHECK_REFUSED(plot::curves({}, {}), "there are 0 values");
    const Eigen::MatrixXd line{{1, 2}};
    CHECK_REFUSED(plot::curves(line * -HUGE_VAL, {"a"}), "value 1 of 2 is -inf");
    CHECK_REFUSED(plot::curves(line, {"a"}, {.x = {0, NAN}}), "value 2 of 2 is nan");
    CHECK_REFUSED(plot::curves(line, {"a"}, {.x = {3, 2}}), "2 follows 3");
    CHECK_REFUSED(plot::curves(line, {"a"}, {.x = {3}}), "2 points, but there are 1");
    sc::raster spikes(3, 0);
    CHECK_REFUSED(plot::spike_raster(spikes), "3 neurons and 0 steps");
    spikes.push_unchecked(std::array{3}, {});
    CHECK_REFUSED(plot::spike_raster(spikes), "3 neurons has a spike of neuron 3");
}

TEST_CASE("A figure of nothing or of mismatched parts is refused") {
    const Eigen::MatrixXd square = Eigen::MatrixXd::Ones(2, 2);
    CHECK_REFUSED(plot::curves(square, {"a"}), "2 curves, but 1 names");
    CHECK_REFUSED(plot::head_network(square * NAN, {{"a"}, {"b"}}), "1 pairs, and all are nan");
    CHECK_REFUSED(plot::head_network(square * HUGE_VAL, {{"a"}, {"b"}}), "from a to b is inf");
    CHECK_REFUSED(plot::confusion_matrix({Eigen::MatrixX<sc::index>{{-1}}}, {"a"}), "but is -1");
    CHECK_REFUSED(plot::heat_map({}), "0 x 0 is empty");
    CHECK_REFUSED(plot::confusion_matrix({}, {}), "0 x 0 is empty");
    CHECK_REFUSED(plot::head_network(square, {{"a"}, {"b", sc::point(0, NAN, 0)}}),
                  "channel b must be finite, but value 2 of 3 is nan");
    CHECK_REFUSED(plot::connections({}), "neurons must be between 1");
    CHECK_REFUSED(plot::connections(support::tiny_cube(), {}, {.threshold = NAN}), "but is nan");
    CHECK_REFUSED(plot::signal_with_spikes({}, {}, {}), "0 channels and 0 steps");
}
