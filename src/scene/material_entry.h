// The parts from which `MaterialTable` puts its records together.
#pragma once

#include "scene/texture_table.h"
#include "transport/material/record.h"

namespace rekindle::material_entry {

/// A record, and what a kernel needs to run it.
struct Entry {
    MaterialRecord record{};
    Features features = feature::none;

    /// Kernels reach what is rare only under `feature::layers`, which takes textures with it.
    void needs_layers(uint32_t flags = 0) {
        record.head.bits |= flags;
        features |= feature::layers | feature::textures;
    }
};

Entry make_entry(MaterialKind kind, const Parameter& parameter, uint32_t flags = 0);

bool is_isotropic(const Roughness& roughness);

/// Gives a leaf its interface. `colour` is as in `GlossRecord`.
Entry with_gloss(Entry entry, const Parameter& colour, const Parameter& eta,
                 const std::optional<Roughness>& roughness);

/// Gives a wrapper its `amount`, if it is of a kind that has one.
Entry with_amount(Entry entry, std::optional<float> amount);

/// Adds what the entry's own textures need.
Entry with_textures(Entry entry, const std::vector<Features>& by_texture);

PrincipledRecord principled_record(const PrincipledMaterial& material);

}  // namespace rekindle::material_entry
