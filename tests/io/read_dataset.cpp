#include <spikecube/io/read_dataset.hpp>

#include "io/scratch.hpp"
#include "support/shared_data.hpp"

TEST_CASE("An array alone is a data set without targets") {
    const support::scratch dir;
    const sc::series signal{{1, 2, 3}, {4, 5, 6}};
    sc::io::write_npy(dir.path() / "signals.npy", signal);
    const auto data = sc::io::read_dataset(dir.path());
    REQUIRE(data.count() == 1);
    CHECK(support::distance(data.samples[0], signal) == 0);
    CHECK(data.targets.count() == 0);
}

TEST_CASE("The tables beside an array describe its samples and channels") {
    const support::scratch dir;
    sc::io::write_npy(dir.path() / "signals.npy", sc::list<sc::series>(3, sc::series::Ones(2, 4)));
    dir.write("channels.csv", "name\nC3\nC4\n");
    dir.write("samples.csv", "label,fold,group,Age\n 2 ,,s2,30\n1,0,s1,41\n2,1,s1,41\n");
    const auto data = sc::io::read_dataset(dir.path());
    CHECK(data.channel_name(1) == "C4");
    CHECK(data.targets.values == sc::list<double>{1, 0, 1});
    CHECK(data.folds == sc::list<sc::index>{sc::training_only, 0, 1});
    CHECK(data.groups == sc::list<sc::index>{1, 0, 0});
    CHECK(data.variables.at(0).name == "Age");
    CHECK(sc::io::read_dataset(dir.path(), {.task = sc::io::task::regression})
              .targets.is_regression());

    dir.write("tar_class_labels.csv", "1\n2\n1\n");
    CHECK_REFUSED(sc::io::read_dataset(dir.path()), "both give labels");
    dir.write("samples.csv", "label\na\nb\n");
    CHECK_REFUSED(sc::io::read_dataset(dir.path()),
                  "samples.csv has 2 rows, but there are 3 samples");
    dir.write("channels.csv", "name\nC3\nC4\nCz\n");
    CHECK_REFUSED(sc::io::read_dataset(dir.path()),
                  "channels.csv has 3 names, but there are 2 channels");
}

TEST_CASE("NaN or infinity in an array is refused by sample and channel and step") {
    const support::scratch dir;
    dir.write("channels.csv", "name\nC3\nC4\n");
    sc::list<sc::series> samples(3, sc::series::Ones(2, 4));
    for (const float bad : {NAN, INFINITY}) {
        samples[2](1, 3) = bad;
        sc::io::write_npy(dir.path() / "signals.npy", samples);
        CHECK_REFUSED(sc::io::read_dataset(dir.path()),
                      "signals.npy: sample 3, channel 2 (C4), step 4");
    }
}

TEST_CASE("Sample files of any length are read in numeric order and keep their labels") {
    const support::scratch dir;
    std::string labels;
    for (int n = 1; n <= 11; ++n) {
        std::string rows = sc::text(n, ",0");
        for (int t = 1; t < n; ++t) rows += "\r\n0,0";
        dir.write(n == 11 ? "sam_11.csv" : sc::text("sam", n, "_x.csv"), rows);
        labels += sc::text(n > 1 ? "\r\n" : "", n);
    }
    dir.write("tar_class_labels.csv", labels);
    const auto data = sc::io::read_dataset(dir.path());
    REQUIRE(data.count() == 11);
    for (sc::index i = 0; i < data.count(); ++i) {
        CHECK(data.samples[i].cols() == i + 1);
        CHECK(static_cast<double>(data.samples[i](0, 0)) == data.targets.values[i]);
    }
}

TEST_CASE("Files that disagree with the samples are refused") {
    const auto read_with = [](const char* name, const char* content) {
        const support::scratch dir;
        for (const char* sample : {"sam1_x.csv", "sam2_x.csv"}) dir.write(sample, "C3,C4\n1,2\n");
        dir.write(name, content);
        return sc::io::read_dataset(dir.path());
    };
    CHECK(read_with("notes.txt", "").channel_name(1) == "C4");
    CHECK_REFUSED(read_with("tar_class_labels.csv", "label\na\n"),
                  "has 1 labels after the heading 'label', but there are 2 samples");
    CHECK_REFUSED(read_with("sam2_x.csv", "1,2,3\n"),
                  "sam2_x.csv has 3 columns, but sam1_x.csv has 2");
    CHECK_REFUSED(read_with("sam2_x.csv", "C4,C3\n1,2\n"), "sam2_x.csv: channel 1 is 'C4'");
    CHECK_REFUSED(read_with("sam2_x.csv", "1,2\n3,nan\n"), "sam2_x.csv, line 2, column 2");
    CHECK_REFUSED(read_with("feature_names_x.txt", "C4\nC3"), "in the samples' headers");
    CHECK_REFUSED(read_with("eeg_mapping.csv", "1,2,3\n"), "has 1 positions");
    CHECK_REFUSED(read_with("signals.npy", ""), "holds both");
}

TEST_CASE("A path that is no data folder is refused") {
    const support::scratch dir;
    CHECK_REFUSED(sc::io::read_dataset(dir.path()), "holds neither signals.npy nor sample files");
    CHECK_REFUSED(sc::io::read_dataset(dir.path() / "absent"), "cannot be read as a data folder");
    CHECK_REFUSED(sc::io::read_dataset(dir.file("1")), "cannot be read as a data folder");
}

TEST_CASE("Every public data folder is read") {
    for (const std::string_view kind : {"suite", "neucube", "connectivity"}) {
        const auto parent = support::shared(sc::text("data/", kind));
        if (!parent) return;
        for (const auto& entry : std::filesystem::directory_iterator(*parent)) {
            if (!entry.is_directory()) continue;
            INFO(entry.path());
            const auto data = sc::io::read_dataset(entry.path());
            CHECK(data.targets.count() == (kind == "connectivity" ? 0 : data.count()));
            CHECK(data.channels.count() == (kind == "connectivity" ? 0 : data.channel_count()));
            CHECK(data.targets.classes.empty() ==
                  (kind == "connectivity" || entry.path().filename() == "share_price"));
        }
    }
}

TEST_CASE("The wrist recordings are the same in both layouts") {
    const auto text_folder = support::shared("data/neucube/wrist_movement_eeg");
    const auto array_folder = support::shared("data/suite/wrist_eeg");
    if (!text_folder || !array_folder) return;
    const auto from_text = sc::io::read_dataset(*text_folder);
    const auto from_array = sc::io::read_dataset(*array_folder);
    REQUIRE(from_text.count() == 60);
    for (sc::index i = 0; i < from_text.count(); ++i)
        CHECK(support::distance(from_text.samples[i],
                                from_array.samples.at(static_cast<std::size_t>(i))) == 0);
    CHECK(from_text.targets.values == from_array.targets.values);
    CHECK(from_text.neurons.cols() == 1471);
    CHECK(from_text.channel_name(13) == "AF4");
    CHECK(from_text.channels[0].position == sc::point(-30, 50, 30));
}

TEST_CASE("An empty path is not a data folder") {
    CHECK_REFUSED(sc::io::read_dataset(""), "is needed, but it is ''");
}
