#include <sys/resource.h>

#include <csignal>
#include <spikecube/io/write.hpp>

#include "io/scratch.hpp"

TEST_CASE("Writing replaces a file through a link and keeps its permissions") {
    namespace fs = std::filesystem;
    const support::scratch dir;
    const auto file = dir.file("old");
    fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink(file, dir.path() / "link");
    sc::io::require_writable(file);
    CHECK(sc::io::read_bytes(file) == "old");
    sc::io::write_text(dir.path() / "link", "new");
    CHECK(sc::io::read_bytes(file) == "new");
    CHECK(fs::status(file).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
    CHECK(std::distance(fs::directory_iterator(dir.path()), {}) == 2);
}

TEST_CASE("A write that fails midway leaves the old file whole") {
    const support::scratch dir;
    const auto file = dir.file("old");
    rlimit usual{};
    REQUIRE(getrlimit(RLIMIT_FSIZE, &usual) == 0);
    const rlimit small{100, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    const auto message =
        support::error_of([&] { sc::io::write_text(file, std::string(200, 'x')); });
    setrlimit(RLIMIT_FSIZE, &usual);
    static_cast<void>(std::signal(SIGXFSZ, handler));
    CHECK(message.starts_with(file.string() + " cannot be written"));
    CHECK(sc::io::read_bytes(file) == "old");
    CHECK(std::distance(std::filesystem::directory_iterator(dir.path()), {}) == 1);
}

TEST_CASE("A path that cannot be written is refused by name") {
    const support::scratch dir;
    CHECK_REFUSED(sc::io::require_writable(dir.path() / "no" / "a.html"),
                  "a.html cannot be written");
    CHECK_REFUSED(sc::io::require_writable(dir.path()), "not a regular file");
    CHECK_REFUSED(sc::io::require_writable(""), "is needed, but it is ''");
}

TEST_CASE("A matrix is written as CSV with names that stay text") {
    const support::scratch dir;
    const auto file = dir.path() / "matrix.csv";
    sc::io::write_csv(file, {Eigen::MatrixXd{{0.1, NAN}}, {"=a\xFF"}, {"b,\"", "c"}});
    CHECK(sc::io::read_text(file) == "\"\",\"b,\"\"\",\"c\"\n\"'=a\xEF\xBF\xBD\",0.1,\n");
    CHECK_REFUSED(sc::io::write_csv(file, {Eigen::MatrixXd{{1}}, {}, {"a"}}),
                  "1 x 1 has names for 0 x 1");
    CHECK_REFUSED(sc::io::write_csv(file, {}), "an empty matrix of 0 x 0");
}
