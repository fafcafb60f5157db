#include <iomanip>
#include <spikecube/io/read_recording.hpp>

#include "io/scratch.hpp"

namespace {

sc::recording read_timed(std::string_view content) {
    return sc::io::read_recording(support::scratch().file(content));
}

/// 500 rows of `time(step)`, written to some decimals.
std::string timed_rows(int decimals, const auto& time) {
    std::string rows = "time,Cz\n";
    for (int t = 0; t < 500; ++t)
        rows += sc::text(std::fixed, std::setprecision(decimals), time(t), ',', t, '\n');
    return rows;
}

}  // namespace

TEST_CASE("A column of times gives the rate and is not a channel") {
    const char* const dated =
        "Time,C3,C4\n2024-02-29 23:59:59.996,1,2\n2024-03-01,3,4\n2024-03-01T00:00:00.004Z,5,6";
    for (const char* content :
         {"time,C3,C4\n0,1,2\n0.004,3,4\n0.008,5,6\n", "Time (ms);C3;C4\n-4;1;2\n0;3;4\n4;5;6",
          "time_s;C3;C4\n0,000;1;2\n0,004;3;4\n0,008;5;6",
          "C3,C4,Timestamp [us]\n1,2,0\n3,4,4e3\n5,6,8e3",
          ",timestamps,C3,C4\n0,1700000000.100,1,2\n1,1700000000.104,3,4\n2,1700000000.108,5,6",
          "Time,C3,C4\n9:59:59.996,1,2\n10:00:00.000,3,4\n10:00:00.004,5,6", dated}) {
        INFO(content);
        const sc::recording found = read_timed(content);
        CHECK(found.rate_hz == 250);
        CHECK(found.channels.at(0).name == "C3");
        CHECK(support::distance(found.signal, sc::series{{1, 3, 5}, {2, 4, 6}}) == 0);
    }
    CHECK(read_timed("C3,time_to_peak\n1,2\n").signal.rows() == 2);
}

TEST_CASE("Rounded times and those of packets give the rate that they stand for") {
    CHECK(read_timed(timed_rows(3, [](int t) { return t / 256.0; })).rate_hz == 256);
    CHECK(read_timed(timed_rows(2, [](int t) { return t / 256.0; })).rate_hz == 256);
    CHECK(read_timed(timed_rows(6, [](int t) { return (t - t % 8) / 256.0; })).rate_hz == 256);
    CHECK(read_timed(timed_rows(3, [](int t) { return t * 0.128; })).rate_hz == Approx(7.8125));
}

TEST_CASE("Times that do not tell the rate leave it unknown") {
    CHECK(read_timed("time,Cz\n0,1\n4,2\n8,3\n").rate_hz == 0);
    CHECK(read_timed("time,Cz\n1/2/2024,1\n2/2/2024,2\n").rate_hz == 0);
    CHECK(read_timed("time (s),Cz\n0,1\n").rate_hz == 0);
    CHECK(read_timed("time (s),Cz\n0,1\n2,2\n").rate_hz == 0.5);
}

TEST_CASE("A gap or a slip in the times is refused with its line") {
    CHECK_REFUSED(read_timed(timed_rows(2, [](int t) { return t / 100.0 + (t < 300 ? 0 : 2); })),
                  "line 302, column 1: the time moves by 2.01");
    CHECK_REFUSED(read_timed(timed_rows(2, [](int t) { return t % 250 / 100.0; })),
                  "line 252, column 1: the time moves by -2.49");
    CHECK_REFUSED(read_timed("time,Cz\n0,1\nn/a,2\n0.2,3\n"),
                  "line 3, column 1: 'n/a' is not a time");
}
