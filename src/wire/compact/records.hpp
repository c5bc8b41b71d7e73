#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <limits>

#include "model/limits.hpp"
#include "model/place.hpp"
#include "model/profile.hpp"
#include "wire/bytes.hpp"

// How the records inside a state are written: docs/secure-link.md, "Records".
namespace cwo::wire {

template <typename T, typename Plain>
concept MaybeConst = std::same_as<std::remove_const_t<T>, Plain>;

// One list of each record's fields, in wire order, serves the writer and the reader.
void fields(auto& io, MaybeConst<Place> auto& place) { io(place.cell, place.worldspace); }
void fields(auto& io, MaybeConst<ItemMod> auto& mod) { io(mod.form, mod.index, mod.rank); }
void fields(auto& io, MaybeConst<EquippedItem> auto& item) { io(item.slot, item.form, item.mods); }
void fields(auto& io, MaybeConst<PowerArmor> auto& armor) { io(armor.in_frame, armor.frame, armor.pieces); }
void fields(auto& io, MaybeConst<Morph> auto& morph) { io(morph.id, morph.value); }
void fields(auto& io, MaybeConst<BoneMorph> auto& bone) { io(bone.id, bone.position, bone.rotation, bone.scale); }
void fields(auto& io, MaybeConst<Tint> auto& tint) { io(tint.id, tint.type, tint.value, tint.color, tint.swatch); }
void fields(auto& io, MaybeConst<Appearance> auto& look) {
    io(look.version, look.female, look.race, look.height, look.morph_weight, look.body_tint, look.hair_color,
       look.facial_hair_color, look.complexion, look.head_parts, look.morphs, look.morph_regions, look.bone_morphs,
       look.tints);
}

// A form's plugin is a number into this table, which starts afresh with each writer. The number one past its end is
// followed by a new name.
inline std::vector<PluginName> first_plugins() { return {PluginName(), base_game()}; }

class FieldWriter {
public:
    // Forms past `max_table_bytes` of plugin names travel by raw ID alone.
    FieldWriter(std::string& out, std::size_t max_table_bytes) : out_(out), max_table_bytes_(max_table_bytes) {}
    void operator()(const auto&... values) { (put(values), ...); }

private:
    template <typename T>
    void put(const T& value) {
        if constexpr (std::unsigned_integral<T>)
            put_varint(out_, value);
        else
            fields(*this, value);
    }
    void put(float value) { put_fixed(out_, std::bit_cast<std::uint32_t>(value), 4); }
    void put(const std::string& text) { put_text(out_, text); }

    void put(const FormRef& form) {
        put_varint(out_, number(form.id));
        const std::string_view name = form.plugin.text();
        const auto index = static_cast<std::size_t>(std::ranges::find(plugins_, form.plugin) - plugins_.begin());
        const bool is_new = index == plugins_.size();
        const bool fits = name.size() <= limits::plugin_name_bytes && table_bytes_ + name.size() <= max_table_bytes_;
        put_varint(out_, is_new && !fits ? 0 : index);
        if (!is_new || !fits) return;
        put_text(out_, name);
        plugins_.push_back(form.plugin);
        table_bytes_ += name.size();
    }

    template <typename T, std::size_t size>
    void put(const std::array<T, size>& values) {
        for (const T& value : values) put(value);
    }
    template <typename T>
    void put(const std::vector<T>& values) {
        put(values.size());
        for (const T& value : values) put(value);
    }
    template <typename Key, typename Order>
    void put(const std::map<Key, std::string, Order>& values) {
        put(values.size());
        for (const auto& [key, value] : values) (*this)(key, value);
    }
    template <typename T>
    void put(const std::optional<T>& value) {
        put(value.has_value());
        if (value) put(*value);
    }
    template <typename T>
    void put(const Shared<T>& value) {
        put(value != nullptr);
        if (value) put(*value);
    }

    std::string& out_;
    std::size_t max_table_bytes_;
    std::vector<PluginName> plugins_ = first_plugins();
    std::size_t table_bytes_ = 0;
};

class FieldReader {
public:
    explicit FieldReader(ByteReader& in) : in_(in) {}
    void operator()(auto&... values) { (get(values), ...); }

private:
    template <typename T>
    void get(T& value) {
        if constexpr (std::unsigned_integral<T>)
            value = static_cast<T>(in_.varint(std::numeric_limits<T>::max()));
        else
            fields(*this, value);
    }
    void get(float& value) { value = std::bit_cast<float>(static_cast<std::uint32_t>(in_.fixed(4))); }
    void get(std::string& text) { text = in_.text(); }

    void get(FormRef& form) {
        form.id = FormId{static_cast<std::uint32_t>(in_.varint(UINT32_MAX))};
        const std::size_t index = in_.varint(plugins_.size());
        if (index == plugins_.size()) plugins_.emplace_back(in_.take(in_.varint(limits::plugin_name_bytes)));
        if (form) form.plugin = plugins_[index];
    }

    template <typename T, std::size_t size>
    void get(std::array<T, size>& values) {
        for (T& value : values) get(value);
    }
    template <typename T>
    void get(std::vector<T>& values) {
        values.resize(in_.varint(limits::appearance_list));  // The longest list that any record has.
        for (T& value : values) get(value);
    }
    template <typename Key, typename Order>
    void get(std::map<Key, std::string, Order>& values) {
        for (std::size_t left = in_.varint(limits::appearance_list); left > 0; --left) {
            Key key{};
            get(key);
            get(values[key]);
        }
    }
    template <typename T>
    void get(std::optional<T>& value) {
        if (in_.varint(1) != 0) get(*(value = T{}));
    }
    template <typename T>
    void get(Shared<T>& value) {
        std::optional<T> part;
        get(part);
        if (part) value = share(std::move(*part));
    }

    ByteReader& in_;
    std::vector<PluginName> plugins_ = first_plugins();
};

}  // namespace cwo::wire
