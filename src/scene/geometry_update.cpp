// How a `GeometryTable` follows its scene.
#include "scene/geometry_table.h"

#include "core/huge_pages.h"
#include "scene/medium_table.h"
#include "scene/placement.h"

namespace rekindle {
namespace {

Features features_of(const Shape& shape, const MaterialTable& materials) {
    Features features = materials.features_of(shape.material);
    if (shape.radiance) features |= materials.features_of(*shape.radiance);
    if (shape.radiance && shape.emits_both_sides) features |= feature::layers | feature::textures;
    if (std::holds_alternative<Cylinder>(shape.geometry)) features |= feature::cylinders;
    if (!std::holds_alternative<Mesh>(shape.geometry)) features |= feature::analytic_shapes;
    return features;
}

/// A flat mesh with no map has no normals to mend, and so keeps its simpler kernel.
bool wants_mending(const Shape& shape, Features needs, bool smooth) {
    const auto* mesh = std::get_if<Mesh>(&shape.geometry);
    const bool asked = mesh != nullptr && (mesh->smooth_terminator || mesh->faces_by_winding);
    return has_any(needs, feature::pbr) || (asked && (smooth || has_any(needs, feature::layers)));
}

/// Calls visit(entry) for each entry of `before` that `now` did not carry over.
template <class Entry, class Visit>
void for_each_gone(const std::vector<Entry>& before, const std::vector<Entry>& now,
                   const Visit& visit) {
    std::vector<bool> kept(before.size());
    for (const Entry& entry : now) {
        if (entry.earlier != no_entry) kept[entry.earlier] = true;
    }
    for (uint32_t i = 0; i < before.size(); ++i) {
        if (!kept[i]) visit(before[i], i);
    }
}

}  // namespace

/// The steps of one update. In a fresh build, everything is new.
class GeometryTable::Update {
public:
    Update(GeometryTable& table, Inventory now, const Layout& layout,
           const MaterialTable& materials)
        : table_(table),
          forest_(table.forest_),
          before_(table.held_),
          now_(std::move(now)),
          layout_(layout),
          materials_(materials) {}

    Outcome run() {
        retire_what_has_gone();
        const size_t to_add = count_new_primitives();
        if (forest_.is_worn(to_add, count_primitives(layout_)) ||
            table_.attributes_.is_wasteful() || table_.values_.is_wasteful()) {
            return Outcome::Worn;
        }
        split_trees();
        reserve_more(added_.primitives, to_add);
        for (size_t i = 0; i < now_.groups.size(); ++i)
            convert_group(now_.groups[i], layout_.groups[i]);
        for (const PlacedShape& placed : layout_.shapes) convert(placed, table_.space_);
        // The host's memory is at its peak here, so each array goes as soon as it has been copied.
        store_attributes();
        table_.surfaces_.write(0, surfaces_);

        for (size_t i = 0; i < now_.groups.size(); ++i)
            number_instances(now_.groups[i], layout_.groups[i]);
        renumber();
        build_trees();
        store_instances();
        if (!forest_.link()) return Outcome::Worn;
        table_.held_ = std::move(now_);
        table_.totals_ = totals_;
        return new_lamps_ ? Outcome::NewLamps : Outcome::SameLamps;
    }

private:
    void retire_what_has_gone() {
        for_each_gone(before_.shapes, now_.shapes, [&](const HeldShape& shape, uint32_t surface) {
            table_.attributes_.give_back(shape.attributes);
            table_.values_.give_back(shape.values);
            new_lamps_ |= shape.emits;
            if (surface >= before_.shared_shapes() && shape.ids.count > 0) {
                forest_.retire(shape.tree, shape.ids.count);
            }
        });
        for_each_gone(before_.groups, now_.groups, [&](const HeldGroup& group, uint32_t /*index*/) {
            forest_.retire(group.tree, group.primitives);
        });
        for_each_gone(before_.instances, now_.instances,
                      [&](const HeldInstance& instance, uint32_t /*index*/) {
                          if (instance.record != no_entry) forest_.retire(instance.tree, 1);
                      });
    }

    size_t count_new_primitives() const {
        size_t count = std::ranges::count(now_.instances, no_entry, &HeldInstance::earlier);
        auto held = now_.shapes.begin();
        const auto add = [&](const std::vector<PlacedShape>& shapes) {
            for (const PlacedShape& placed : shapes) {
                if (held++->earlier == no_entry) count += count_primitives(*placed.shape);
            }
        };
        for (const SharedGroup& group : layout_.groups) add(group.shapes);
        add(layout_.shapes);
        return count;
    }

    void split_trees() {
        for (HeldGroup& group : now_.groups) {
            if (!group.inherits) continue;
            const std::span shapes = slice(now_.shapes, group.shapes);
            std::vector<uint8_t> taken(before_.shapes.size());
            for (const HeldShape& shape : shapes) taken[shape.earlier] = 1;
            group.tree = forest_.split(shapes[0].tree, taken, group.primitives);
        }
    }

    void convert_group(HeldGroup& group, const SharedGroup& source) {
        const bool is_new = group.earlier == no_entry;
        if (is_new)
            group.space =
                source.pin ? SceneSpace{source.pin->space} : SceneSpace::fit(source.shapes);
        std::vector<PlacedShape> shapes = source.shapes;
        Instance as_pinned;
        if (source.pin && source.pin->pose) {
            as_pinned.to_world = *source.pin->pose;
            for (PlacedShape& placed : shapes) placed.instance = &as_pinned;
        }
        const Totals without = totals_;
        const auto first = uint32_t(added_.primitives.size());
        for (const PlacedShape& placed : shapes) convert(placed, group.space);
        if (source.instances.empty()) totals_ = without;  // it is hidden
        if (group.inherits) {
            const Box3d box = box_around(shapes);
            group.box = {to_double(group.space.point(box.low)),
                         to_double(group.space.point(box.high))};
        } else if (is_new) {
            group.primitives = uint32_t(added_.primitives.size()) - first;
            added_groups_.push_back({first, group.primitives});
            group.box = box_of_group(slice(added_.primitives, added_groups_.back()));
        }
    }

    /// Makes the next surface, and what the device lacks of its shape.
    void convert(const PlacedShape& placed, const SceneSpace& space) {
        HeldShape& held = now_.shapes[surfaces_.size()];
        const bool emits = placed.shape->radiance.has_value();
        const bool is_new = held.earlier == no_entry;
        const bool same_numbers = held.earlier == surfaces_.size() && held.ids.first == next_id_;
        new_lamps_ |= emits != held.emits || (emits && !same_numbers);
        held.emits = emits;
        held.ids.first = next_id_;

        Features needs = features_of(*placed.shape, materials_);
        const uint32_t wanted = wanted_attributes(*placed.shape, needs);
        if (is_new || (wanted & ~held.stored) != 0) build_shape(held, placed, space, wanted);
        uint32_t flags = (held.flags & ~(held.stored & ~wanted)) | (emits ? Surface::Emits : 0);
        if (emits && placed.shape->emits_both_sides) flags |= Surface::EmitsBothSides;
        if (has_any(needs, feature::clear_surfaces)) flags |= Surface::Clear;
        if (wants_mending(*placed.shape, needs, (flags & Surface::Smooth) != 0)) {
            flags |= Surface::Mended;
            needs |= feature::mended_normals | feature::layers | feature::textures;
        }
        flags |= uint32_t{medium_number(placed.shape->interior)} << Surface::interior_shift |
                 uint32_t{medium_number(placed.shape->exterior)} << Surface::exterior_shift;
        surfaces_.push_back({placed.shape->material, flags, held.attributes.first - next_id_,
                             emitting_ - next_id_});
        next_id_ += held.ids.count;
        if (emits) emitting_ += held.ids.count;
        totals_ = {totals_.features | needs, totals_.primitives + held.ids.count,
                   totals_.too_small + held.too_small};
    }

    /// A shape that is not new only needs more attributes, and keeps its primitives.
    void build_shape(HeldShape& held, const PlacedShape& placed, const SceneSpace& space,
                     uint32_t wanted) {
        table_.attributes_.give_back(held.attributes);
        table_.values_.give_back(held.values);
        const size_t first = added_.primitives.size();
        held.attributes.first = uint32_t(added_.attributes.size());
        held.values.first = uint32_t(added_.values.size());
        held.stored = wanted;
        held.flags = added_.add(placed, space, {uint32_t(surfaces_.size()), next_id_}, wanted);
        held.ids.count = uint32_t(added_.primitives.size() - first);
        held.attributes.count = uint32_t(added_.attributes.size()) - held.attributes.first;
        held.values.count = uint32_t(added_.values.size()) - held.values.first;
        held.too_small = uint32_t(std::exchange(added_.too_small, 0));
        if (held.earlier != no_entry) added_.primitives.resize(first);
        built_.push_back(uint32_t(surfaces_.size()));
    }

    void store_attributes() {
        const uint32_t first = table_.attributes_.take(added_.attributes.size()).first;
        const uint32_t first_value = table_.values_.take(added_.values.size()).first;
        if (first_value > 0) {
            for (Attributes& attributes : added_.attributes) attributes.values += first_value;
        }
        table_.attributes_.write(first, std::exchange(added_.attributes, {}));
        table_.values_.write(first_value, std::exchange(added_.values, {}));
        for (const uint32_t surface : built_) {
            now_.shapes[surface].attributes.first += first;
            now_.shapes[surface].values.first += first_value;
            surfaces_[surface].attribute_offset += first;
        }
    }

    /// Also makes a box for each new one.
    void number_instances(const HeldGroup& group, const SharedGroup& source) {
        for (uint32_t i = 0; i < group.instances.count && group.primitives > 0; ++i) {
            HeldInstance& held = now_.instances[group.instances.first + i];
            if (held.earlier == no_entry) {
                const Transform to_scene =
                    between(group.space, source.pin, source.instances[i]->to_world, table_.space_);
                if (is_large_enough(to_scene)) {
                    added_.primitives.push_back(
                        instance_box(group.box, to_scene, next_id_ + records_, records_));
                    held.record = records_;
                }
            }
            if (held.record == no_entry) {
                totals_.too_small += group.primitives;
                continue;
            }
            if (held.earlier == no_entry || held.record != records_) {
                if (changed_records_.count == 0) changed_records_.first = records_;
                changed_records_.count = records_ + 1 - changed_records_.first;
            }
            held.record = records_++;
            totals_.features |= feature::instances;
        }
    }

    void renumber() {
        std::vector<Renumbering> surfaces(before_.shapes.size());
        const auto shape = [&](uint32_t surface, TreeId tree) {
            const HeldShape& held = now_.shapes[surface];
            if (held.earlier == no_entry || held.ids.count == 0) return;
            const uint32_t shift = held.ids.first - before_.shapes[held.earlier].ids.first;
            surfaces[held.earlier] = {surface, shift};
            if (surface != held.earlier || shift != 0) forest_.touch(tree);
        };
        uint32_t surface = 0;
        for (const HeldGroup& group : now_.groups) {
            for (; surface < group.shapes.end(); ++surface) shape(surface, group.tree);
        }
        for (; surface < now_.shapes.size(); ++surface) shape(surface, now_.shapes[surface].tree);

        std::vector<Renumbering> instances(before_.instances.size());
        for (const HeldInstance& held : now_.instances) {
            if (held.earlier == no_entry || held.record == no_entry) continue;
            const uint32_t old_record = before_.instances[held.earlier].record;
            instances[old_record] = {held.record, 0};
            if (held.record != old_record) forest_.touch(held.tree);
        }
        forest_.renumber(surfaces, instances);
    }

    void build_trees() {
        TreeId tree = forest_.add(std::move(added_.primitives), added_groups_);
        for (HeldShape& shape : now_.shapes) {
            if (shape.earlier == no_entry) shape.tree = tree;
        }
        for (HeldInstance& instance : now_.instances) {
            if (instance.earlier == no_entry) instance.tree = tree;
        }
        for (HeldGroup& group : now_.groups) {
            if (group.earlier == no_entry && !group.inherits) group.tree = ++tree;
        }
    }

    void store_instances() {
        std::vector<InstanceRecord> records;
        records.reserve(changed_records_.count);
        for (size_t g = 0; g < now_.groups.size(); ++g) {
            const HeldGroup& group = now_.groups[g];
            const uint32_t root = forest_.root_of_group(group.tree);
            for (uint32_t i = 0; i < group.instances.count; ++i) {
                if (!changed_records_.contains(now_.instances[group.instances.first + i].record))
                    continue;
                const Transform& to_world = layout_.groups[g].instances[i]->to_world;
                records.push_back(record_of(
                    between(group.space, layout_.groups[g].pin, to_world, table_.space_), root));
            }
        }
        table_.instances_.write(changed_records_.first, records);
    }

    GeometryTable& table_;
    Forest& forest_;
    const Inventory& before_;
    Inventory now_;
    const Layout& layout_;
    const MaterialTable& materials_;

    Geometry added_;  ///< the new groups' primitives, and then those in scene space
    std::vector<IndexRange> added_groups_;
    std::vector<uint32_t> built_;  ///< the surfaces whose attributes are in `added_`
    std::vector<Surface> surfaces_;
    uint32_t next_id_ = 0;
    uint32_t emitting_ = 0;  ///< primitives so far
    uint32_t records_ = 0;   ///< of instances, so far
    IndexRange changed_records_;
    Totals totals_;
    bool new_lamps_ = false;
};

GeometryTable::Outcome GeometryTable::update(const SceneDescription& scene, const SceneTags& tags,
                                             const Layout& layout, const MaterialTable& materials) {
    return Update(*this, take_inventory(scene, tags, layout, held_), layout, materials).run();
}

}  // namespace rekindle
