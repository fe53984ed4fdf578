// What a material uses, on the host, to turn its description into a record.
#pragma once

#include <optional>
#include <vector>

#include "transport/material/pbr/table_set.h"
#include "transport/material/plastic_coat.h"
#include "transport/material/record.h"

namespace rekindle {

struct SceneDescription;

ParameterRecord parameter_record(const Parameter& parameter);

bool is_isotropic(const Roughness& roughness);

/// A record, and what a kernel needs to run it.
struct MaterialEntry {
    MaterialRecord record{};
    Features features = feature::none;

    /// `parameter` goes in the head, and `flags` are from `material_flag`.
    explicit MaterialEntry(const Parameter& parameter, uint32_t flags = 0);

    void set(uint32_t flags) { record.head.bits |= flags; }

    /// Sets flags that kernels heed only under `feature::layers`, which takes textures with it.
    void needs_layers(uint32_t flags) {
        set(flags);
        features |= feature::layers | feature::textures;
    }

    /// Gives a glossy leaf its interface. `colour` is as in `GlossRecord`.
    void set_gloss(const Parameter& colour, const Parameter& eta,
                   const std::optional<Roughness>& roughness);
};

/// What materials integrate on the host. It is kept over an edit, since it takes milliseconds.
struct Integrals {
    PlasticCoats coats;
    AlbedoTableSet albedos;
};

/// Holds what the leaves of one scene share: its options, and the tables beside the records.
class RecordBuilder {
public:
    /// The scales are as in `MaterialOptions`. It adds what leaves ask for to `integrals`, from
    /// `earlier` if it is there.
    RecordBuilder(const SceneDescription& scene, float albedo_scale, float length_scale,
                  Integrals& integrals, const Integrals& earlier)
        : scene_(&scene),
          albedo_scale_(albedo_scale),
          length_scale_(length_scale),
          integrals_(&integrals),
          earlier_(&earlier) {}

    float length_scale() const { return length_scale_; }
    bool has_media() const;

    /// An entry whose parameter is an albedo, which `albedo_scale` applies to.
    MaterialEntry reflector(Parameter albedo) const;

    /// Throws `InputError` for a roughness that is textured or anisotropic.
    Coat coat(float eta, const std::optional<Roughness>& roughness);

    /// These three return where the table starts: see `AlbedoTableSet`.
    uint32_t facet_table(float eta) { return integrals_->albedos.facets(eta, earlier_->albedos); }
    uint32_t sheen_table() { return integrals_->albedos.sheen(earlier_->albedos); }
    uint32_t anisotropy_table() { return integrals_->albedos.anisotropy(earlier_->albedos); }

    /// Returns its index among the records of its type.
    template <class Record>
    uint32_t add(const Record& record) {
        auto& list = std::get<std::vector<Record>>(records_);
        list.push_back(record);
        return uint32_t(list.size() - 1);
    }

    template <class Record>
    const std::vector<Record>& records() const {
        return std::get<std::vector<Record>>(records_);
    }

private:
    const SceneDescription* scene_;
    float albedo_scale_;
    float length_scale_;
    Integrals* integrals_;
    const Integrals* earlier_;
    std::tuple<std::vector<PrincipledRecord>, std::vector<PbrHead>, std::vector<PbrLayers>>
        records_;
};

}  // namespace rekindle
