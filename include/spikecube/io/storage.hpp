#pragma once

#include <boost/crc.hpp>
#include <spikecube/connectivity/map.hpp>
#include <spikecube/core/archive.hpp>
#include <spikecube/io/stored_results.hpp>
#include <spikecube/io/write.hpp>
#include <spikecube/model/trained.hpp>

namespace spikecube::io {

namespace detail {

// A file is the signature, the version, a string that says what it holds, that thing, and a CRC-32
// of all before it.
inline constexpr std::string_view storage_signature = "spikecube\n";
inline constexpr int storage_version = 1;

inline std::string checksum_of(std::string_view bytes) {
    boost::crc_32_type crc;
    crc.process_bytes(bytes.data(), bytes.size());
    archive_writer out;
    out(crc.checksum());
    return out.bytes;
}

void save_as(const path& file, const std::string& kind, const auto&... content) {
    archive_writer out;
    out.bytes = storage_signature;
    out(storage_version, kind, content...);
    out.bytes += checksum_of(out.bytes);
    write_text(file, out.bytes);
}

/// Returns `read(archive)`, once the file is known to be whole and of that kind.
auto load_as(const path& file, const std::string& kind, const auto& read) {
    const std::string bytes = read_bytes(file);
    try {
        require(bytes.starts_with(storage_signature), "it is not a file that spikecube saved");
        const std::string_view body = std::string_view(bytes).substr(0, bytes.size() - 8);
        require(bytes.ends_with(checksum_of(body)) && body.starts_with(storage_signature),
                "it is damaged or cut short: its checksum does not match");
        archive_reader in(body.substr(storage_signature.size()));
        int version = 0;
        in(version);
        require(version == storage_version, "it has format version ", version,
                ", but this library reads version ", storage_version);
        std::string held;
        in(held);
        require(held == kind, "it holds ", held, ", not ", kind);
        auto content = read(in);
        require(in.done(), "it holds more than ", kind, " needs");
        return content;
    } catch (const error& cause) {
        fail("cannot load ", file.string(), ": ", cause.what());
    }
}

template <class Model>
std::string kind_of_model() {
    std::string kind;
    const Model slots{};
    for_each_member(slots, [&]<class Policy>(std::string_view slot, const Policy& /*policy*/) {
        static_assert(scalar_parameter<Policy> || reflected<Policy>,
                      "A model can be saved only if each of its policies has SPIKECUBE_REFLECT.");
        if constexpr (reflected<Policy> && !std::is_same_v<Policy, space::layout>)
            kind += text(kind.empty() ? "a model with " : ", ", slot, ' ', name_of<Policy>());
    });
    return kind;
}

template <class Model>
std::string kind_of_selected() {
    return "selected channels and " + kind_of_model<Model>();
}

template <class Model>
trained<Model> load_fitted(const path& file, std::type_identity<Model> /*kind*/) {
    return load_as(file, kind_of_model<Model>(), read_trained<Model>);
}

template <class Ranker, class Model>
auto load_fitted(const path& file, std::type_identity<selecting<Ranker, Model>> /*kind*/) {
    return load_as(file, kind_of_selected<Model>(), read_selected<Model>);
}

inline constexpr const char* kind_of_map = "a connectivity map";

}  // namespace detail

/// Saves a trained model. If that fails or is killed, a file that was there stays whole.
template <class Model>
void save(const path& file, const trained<Model>& model) {
    detail::save_as(file, detail::kind_of_model<Model>(), model.learnt());
}

/// The same for a model that `selecting` fitted, with its choice of channels.
template <class Model>
void save(const path& file, const selected<trained<Model>>& model) {
    detail::save_as(file, detail::kind_of_selected<Model>(), model.channels, model.kept,
                    model.inner.learnt());
}

/// Loads what fitting a model of the given type gives, such as `sc::model<>` or
/// `decltype(sc::presets::thesis)`. Its parameters come from the file.
template <class Model>
[[nodiscard]] auto load(const path& file) {
    return detail::load_fitted(file, std::type_identity<std::remove_const_t<Model>>{});
}

inline void save(const path& file, const connectivity::map& found) {
    with_place([&] { found.require_finished(); }, "cannot save ", file.string());
    detail::save_as(file, detail::kind_of_map, found);
}

[[nodiscard]] inline connectivity::map load_map(const path& file) {
    return detail::load_as(file, detail::kind_of_map, detail::read_map);
}

}  // namespace spikecube::io
