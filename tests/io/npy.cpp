#include <spikecube/io/npy.hpp>

#include "io/scratch.hpp"

namespace {

std::string npy_file(std::string_view type, std::string_view shape, std::string_view values,
                     std::string_view fortran = "False", char version = 1) {
    const std::string header = sc::text("{'descr': '", type, "', 'fortran_order': ", fortran,
                                        ", 'shape': (", shape, "), }\n");
    return sc::text("\x93NUMPY", version, '\0', static_cast<char>(header.size()),
                    std::string(version == 1 ? 1 : 3, '\0'), header, values);
}

sc::io::npy_array parse_npy(std::string_view bytes) {
    const support::scratch dir;
    return sc::io::read_npy(dir.file(bytes));
}

}  // namespace

using namespace std::string_view_literals;

TEST_CASE("Arrays of every type and byte order and version are read") {
    const auto value = [](std::string_view type, std::string_view bytes, char version = 1) {
        return parse_npy(npy_file(type, "1,", bytes, "False", version)).values.at(0);
    };
    CHECK(value("<f2", "\0\x3E"sv) == 1.5F);
    CHECK(value("<f4", "\0\0\xC0\x3F"sv, 2) == 1.5F);
    CHECK(value(">f4", "\x3F\xC0\0\0"sv, 3) == 1.5F);
    CHECK(value(">f8", "\x3F\xF8\0\0\0\0\0\0"sv) == 1.5F);
    CHECK(value("|b1", "\1") == 1);
    CHECK(value(">i2", "\xFF\xFE") == -2);
    for (const std::size_t size : {1U, 2U, 4U, 8U}) {
        const std::string ones(size, '\xFF');
        CHECK(value(sc::text("<i", size), ones) == -1);
        CHECK(value(sc::text("<u", size), ones) == std::exp2(8 * static_cast<float>(size)) - 1);
    }
}

TEST_CASE("Fortran order gives the same array as C order") {
    const auto array =
        parse_npy(npy_file("|u1", "2, 3, 2", "\0\6\2\10\4\12\1\7\3\11\5\13"sv, "True"));
    CHECK(array.shape == sc::list<sc::index>{2, 3, 2});
    CHECK(array.values == sc::indices<float>(12));
}

TEST_CASE("An array that is cut short anywhere is refused") {
    const std::string whole = npy_file("<i2", "2, 2", "12345678");
    for (std::size_t size = 0; size < whole.size(); ++size)
        CHECK_REFUSED(parse_npy(whole.substr(0, size)),
                      (size < 8 ? "not a .npy file" : "truncated"));
}

TEST_CASE("Arrays with absurd shapes or unusable values are refused") {
    for (const char* shape :
         {"4294967296, 4294967296", "99999999999999999999,", "-1,", "0, 3", "x"})
        CHECK_REFUSED(parse_npy(npy_file("<f4", shape, "")), "has the shape");
    CHECK_REFUSED(parse_npy(npy_file("<f4", "2000000000,", "")), "truncated");
    CHECK_REFUSED(parse_npy(npy_file("|u1", "1,", "12")), "more than one array");
    CHECK_REFUSED(parse_npy(npy_file("|O", "1,", "")), "Python objects");
    CHECK_REFUSED(parse_npy(npy_file("<c8", "1,", "12345678")), "type 'c8'");
    CHECK_REFUSED(parse_npy(npy_file("|u1", "1,", "1", "False", 4)), "version 4");
    CHECK_REFUSED(parse_npy(npy_file(">f8", "1, 2", "\0\0\0\0\0\0\0\0\x7F\0\0\0\0\0\0\0"sv)),
                  "at (1, 2), counting from 1, is too large for a float");
}

TEST_CASE("Written arrays read back") {
    const support::scratch dir;
    const auto file = dir.path() / "a.npy";
    const sc::series first{{0, 1, 2}, {3, 4, 5}};
    sc::io::write_npy(file, first);
    CHECK(sc::io::read_npy(file).shape == sc::list<sc::index>{2, 3});
    sc::io::write_npy(file, sc::list<sc::series>{first, first.array() + 6});
    CHECK(sc::io::read_npy(file).shape == sc::list<sc::index>{2, 2, 3});
    CHECK(sc::io::read_npy(file).values == sc::indices<float>(12));
    CHECK_REFUSED(sc::io::write_npy(file, sc::list<sc::series>{first, first.transpose()}),
                  "sample 2 is 3 x 2");
    CHECK_REFUSED(sc::io::write_npy(dir.path() / "absent/a.npy", first), "cannot be written");
    CHECK_REFUSED(sc::io::write_npy(file, sc::series(3, 0)), "empty array of shape (3, 0)");
}
