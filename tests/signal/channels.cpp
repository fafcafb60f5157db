#include <spikecube/signal/reference.hpp>

#include "recordings.hpp"

TEST_CASE("A reference is the mean of all channels or of the named ones") {
    sc::recording eeg = support::three_electrodes();
    CHECK(sc::signal::average_reference(eeg).signal == sc::series{{-3, -1}, {-1, 3}, {4, -2}});
    CHECK(sc::signal::rereference(eeg, {"M1", "M2"}).signal ==
          sc::series{{-4.5, -1.5}, {-2.5, 2.5}, {2.5, -2.5}});
    CHECK_REFUSED(sc::signal::rereference(eeg, {"A1"}),
                  "0 channels named 'A1'; it names 'Cz', 'M1', 'M2'");
    CHECK_REFUSED(sc::signal::rereference(eeg, {"M1", "M1"}), "'M1' is listed twice");
    CHECK_REFUSED(sc::signal::rereference(eeg, {}), "at least one channel");
    eeg.units[2] = "mV";
    CHECK_REFUSED(sc::signal::average_reference(eeg), "channel 3 (M2) in 'mV'");
}

TEST_CASE("A dropped channel takes its name and unit along") {
    sc::recording eeg = support::three_electrodes();
    eeg.signal(1, 0) = NAN;
    const sc::recording good = sc::signal::drop_channels(eeg, {"M1"});
    CHECK(support::distance(good.signal, sc::series{{1, 2}, {8, 1}}) == 0);
    CHECK(good.channels[1].name == "M2");
    CHECK(good.units.count() == 2);
    CHECK_REFUSED(sc::signal::drop_channels(eeg, {"Cz", "M1", "M2"}), "leaves none");
    eeg.units.pop_back();
    CHECK_REFUSED(sc::signal::drop_channels(eeg, {}), "3 channels but 2 units");
}

TEST_CASE("A channel is found by its name however a device writes it") {
    using sc::signal::rows_of;
    const sc::recording eeg{
        sc::series::Zero(8, 2),
        {{"Fc5."}, {"EEG Fp1-REF"}, {"F7-T7"}, {"F7-F3"}, {"Cz-Pz"}, {"CZ"}, {"Cz"}, {"C3-M2"}}};
    CHECK(rows_of(eeg, {"FC5", "fp1", "F7 f3", "EEG C3"}) == sc::list<sc::index>{0, 1, 3, 7});
    CHECK(rows_of(eeg, {"Cz", "CZ", "Fp1-Ref"}) == sc::list<sc::index>{6, 5, 1});
    CHECK(sc::signal::drop_channels(eeg, {"Fc5", "Fp1"}).channels[0].name == "F7-T7");
    CHECK_REFUSED(
        rows_of(eeg, {"F7"}),
        "2 channels named 'F7', but one is expected: channel 3 (F7-T7), channel 4 (F7-F3)");
    CHECK_REFUSED(rows_of(eeg, {"cz"}), "expected: channel 6 (CZ), channel 7 (Cz)");
    CHECK_REFUSED(rows_of(eeg, {"Fc5.", "FC5"}), "'Fc5.' is listed twice");
    for (const char* absent : {"M2", "Fp", "Fc5-Cz", "EEG", "1", ""})
        CHECK_REFUSED(rows_of(eeg, {absent}), "has 0 channels named");
}
