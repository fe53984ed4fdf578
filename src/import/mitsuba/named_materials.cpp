#include "import/mitsuba/named_materials.h"

#include <array>

#include "import/text.h"

namespace rekindle::mitsuba {
namespace {

/// What Mitsuba 3.9.1's `scalar_rgb` variant reports as `eta` and `k` for each `material`.
constexpr auto metals = std::to_array<Metal>({
    {"a-C", {2.944F, 2.2271F, 1.9682F}, {0.88746F, 0.7993F, 0.81529F}},
    {"Ag", {0.15528F, 0.11673F, 0.13839F}, {4.8284F, 3.1222F, 2.1469F}},
    {"Al", {1.6575F, 0.8804F, 0.52124F}, {9.2238F, 6.2695F, 4.837F}},
    {"AlAs", {3.6053F, 3.2329F, 2.2163F}, {0.00067944F, 0, 0.0075127F}},
    {"AlAs_palik", {3.6053F, 3.2329F, 2.2163F}, {0.00067944F, 0, 0.0075127F}},
    {"AlSb", {0, 4.1394F, 4.6693F}, {0, 0.094009F, 1.3006F}},
    {"AlSb_palik", {0, 4.1394F, 4.6693F}, {0, 0.094009F, 1.3006F}},
    {"Au", {0.14304F, 0.37531F, 1.442F}, {3.983F, 2.3856F, 1.6034F}},
    {"Be", {4.185F, 3.185F, 2.7841F}, {3.8355F, 3.0101F, 2.869F}},
    {"Be_palik", {4.185F, 3.185F, 2.7841F}, {3.8355F, 3.0101F, 2.869F}},
    {"Cr", {4.3697F, 2.9165F, 1.6549F}, {5.2065F, 4.2313F, 3.7547F}},
    {"CsI", {2.1449F, 1.7023F, 1.6624F}, {0, 0, 0}},
    {"CsI_palik", {2.1449F, 1.7023F, 1.6624F}, {0, 0, 0}},
    {"Cu", {0.20101F, 0.92375F, 1.1022F}, {3.9133F, 2.453F, 2.1421F}},
    {"Cu2O", {3.5518F, 2.9499F, 2.7519F}, {0.11421F, 0.1939F, 0.60613F}},
    {"Cu2O_palik", {3.5518F, 2.9499F, 2.7519F}, {0.11421F, 0.1939F, 0.60613F}},
    {"Cu_palik", {0.21323F, 0.91972F, 1.1024F}, {3.9219F, 2.4573F, 2.1366F}},
    {"CuO", {3.2475F, 2.4478F, 2.2102F}, {0.52109F, 0.57003F, 0.72218F}},
    {"CuO_palik", {3.2475F, 2.4478F, 2.2102F}, {0.52109F, 0.57003F, 0.72218F}},
    {"d-C", {2.7087F, 2.3188F, 2.2289F}, {0, 0, 0}},
    {"d-C_palik", {2.7087F, 2.3188F, 2.2289F}, {0, 0, 0}},
    {"Hg", {2.3989F, 1.44F, 0.90957F}, {6.3276F, 4.3719F, 3.4218F}},
    {"Hg_palik", {2.3989F, 1.44F, 0.90957F}, {6.3276F, 4.3719F, 3.4218F}},
    {"HgTe", {4.779F, 3.2312F, 2.6599F}, {1.6316F, 1.5808F, 1.7293F}},
    {"HgTe_palik", {4.779F, 3.2312F, 2.6599F}, {1.6316F, 1.5808F, 1.7293F}},
    {"Ir", {3.0863F, 2.0822F, 1.6179F}, {5.5922F, 4.0671F, 3.2673F}},
    {"Ir_palik", {3.0863F, 2.0822F, 1.6179F}, {5.5922F, 4.0671F, 3.2673F}},
    {"K", {0.064043F, 0.04641F, 0.038185F}, {2.1042F, 1.3489F, 0.91313F}},
    {"K_palik", {0.064043F, 0.04641F, 0.038185F}, {2.1042F, 1.3489F, 0.91313F}},
    {"Li", {0.26579F, 0.19562F, 0.22095F}, {3.5402F, 2.3111F, 1.6686F}},
    {"Li_palik", {0.26579F, 0.19562F, 0.22095F}, {3.5402F, 2.3111F, 1.6686F}},
    {"MgO", {2.0896F, 1.6507F, 1.5949F}, {4.3327e-12F, 0, 2.4986e-11F}},
    {"MgO_palik", {2.0896F, 1.6507F, 1.5949F}, {4.3327e-12F, 0, 2.4986e-11F}},
    {"Mo", {4.484F, 3.5251F, 2.7763F}, {4.1114F, 3.4208F, 3.1506F}},
    {"Mo_palik", {4.484F, 3.5251F, 2.7763F}, {4.1114F, 3.4208F, 3.1506F}},
    {"Na_palik", {0.060269F, 0.056141F, 0.061988F}, {3.1793F, 2.1125F, 1.579F}},
    {"Nb", {3.4201F, 2.7901F, 2.3956F}, {3.4414F, 2.7377F, 2.5797F}},
    {"Nb_palik", {3.4201F, 2.7901F, 2.3956F}, {3.4414F, 2.7377F, 2.5797F}},
    {"Ni_palik", {2.3673F, 1.6634F, 1.4671F}, {4.4988F, 3.0502F, 2.3454F}},
    {"Rh", {2.5858F, 1.8602F, 1.5543F}, {6.7823F, 4.703F, 3.9761F}},
    {"Rh_palik", {2.5858F, 1.8602F, 1.5543F}, {6.7823F, 4.703F, 3.9761F}},
    {"Se-e", {5.7228F, 4.1657F, 4.0813F}, {0.87114F, 1.1052F, 1.5653F}},
    {"Se-e_palik", {5.7228F, 4.1657F, 4.0813F}, {0.87114F, 1.1052F, 1.5653F}},
    {"Se", {4.0583F, 2.8429F, 2.8209F}, {0.75405F, 0.63844F, 0.52181F}},
    {"Se_palik", {4.0583F, 2.8429F, 2.8209F}, {0.75405F, 0.63844F, 0.52181F}},
    {"SiC", {3.1723F, 2.526F, 2.4794F}, {7.5377e-07F, 0, 1.0193e-05F}},
    {"SiC_palik", {3.1723F, 2.526F, 2.4794F}, {7.5377e-07F, 0, 1.0193e-05F}},
    {"SnTe", {4.5242F, 1.9816F, 1.2816F}, {0, 0, 0}},
    {"SnTe_palik", {4.5242F, 1.9816F, 1.2816F}, {0, 0, 0}},
    {"Ta", {2.0627F, 2.3929F, 2.6279F}, {2.4084F, 1.7415F, 1.947F}},
    {"Ta_palik", {2.0627F, 2.3929F, 2.6279F}, {2.4084F, 1.7415F, 1.947F}},
    {"Te-e", {7.5089F, 4.2964F, 2.37F}, {5.5839F, 4.9472F, 3.9976F}},
    {"Te-e_palik", {7.5089F, 4.2964F, 2.37F}, {5.5839F, 4.9472F, 3.9976F}},
    {"Te", {7.3902F, 4.4821F, 2.6371F}, {3.256F, 3.5271F, 3.2921F}},
    {"Te_palik", {7.3902F, 4.4821F, 2.6371F}, {3.256F, 3.5271F, 3.2921F}},
    {"ThF4", {1.8307F, 1.4422F, 1.3876F}, {0, 0, 0}},
    {"ThF4_palik", {1.8307F, 1.4422F, 1.3876F}, {0, 0, 0}},
    {"TiC", {3.7005F, 2.8374F, 2.5823F}, {3.2656F, 2.3516F, 2.1728F}},
    {"TiC_palik", {3.7005F, 2.8374F, 2.5823F}, {3.2656F, 2.3516F, 2.1728F}},
    {"TiN", {1.6484F, 1.1505F, 1.3798F}, {3.3683F, 1.9435F, 1.1021F}},
    {"TiN_palik", {1.6484F, 1.1505F, 1.3798F}, {3.3683F, 1.9435F, 1.1021F}},
    {"TiO2-e", {3.1066F, 2.5132F, 2.5824F}, {2.9752e-05F, 0, 0.0001827F}},
    {"TiO2-e_palik", {3.1066F, 2.5132F, 2.5824F}, {2.9752e-05F, 0, 0.0001827F}},
    {"TiO2", {3.4566F, 2.8017F, 2.9052F}, {0.00010526F, 0, 0.00065289F}},
    {"TiO2_palik", {3.4566F, 2.8017F, 2.9052F}, {0.00010526F, 0, 0.00065289F}},
    {"V_palik", {4.2776F, 3.5129F, 2.7611F}, {3.4913F, 2.8895F, 3.1115F}},
    {"VC", {3.6576F, 2.7527F, 2.5327F}, {3.0683F, 2.1987F, 1.9632F}},
    {"VC_palik", {3.6576F, 2.7527F, 2.5327F}, {3.0683F, 2.1987F, 1.9632F}},
    {"VN", {2.8656F, 2.1192F, 1.9401F}, {3.0322F, 2.0561F, 1.6163F}},
    {"VN_palik", {2.8656F, 2.1192F, 1.9401F}, {3.0322F, 2.0561F, 1.6163F}},
    {"W", {4.3708F, 3.3002F, 2.9984F}, {3.5006F, 2.6049F, 2.2732F}},
});

struct Substance {
    std::string_view name;
    double index;
};

constexpr auto substances = std::to_array<Substance>({
    {"acetone", 1.36},
    {"acrylic glass", 1.49},
    {"air", 1.000277},
    {"amber", 1.55},
    {"benzene", 1.501},
    {"bk7", 1.5046},
    {"bromine", 1.661},
    {"carbon dioxide", 1.00045},
    {"carbon tetrachloride", 1.461},
    {"diamond", 2.419},
    {"ethanol", 1.361},
    {"fused quartz", 1.458},
    {"glycerol", 1.4729},
    {"helium", 1.000036},
    {"hydrogen", 1.000132},
    {"pet", 1.575},
    {"polypropylene", 1.49},
    {"pyrex", 1.47},
    {"silicone oil", 1.52045},
    {"sodium chloride", 1.544},
    {"vacuum", 1},
    {"water", 1.333},
    {"water ice", 1.31},
});

std::string names_of(const auto& table) {
    std::vector<std::string_view> names;
    names.reserve(table.size());
    for (const auto& entry : table) names.push_back(entry.name);
    return comma_list(names);
}

}  // namespace

std::optional<Metal> find_metal(std::string_view name) {
    for (const Metal& metal : metals) {
        if (lower_case(metal.name) == lower_case(name)) return metal;
    }
    return std::nullopt;
}

std::optional<double> find_index_of_refraction(std::string_view name) {
    for (const Substance& substance : substances) {
        if (substance.name == lower_case(name)) return substance.index;
    }
    return std::nullopt;
}

std::string metal_names() { return names_of(metals); }

std::string index_of_refraction_names() { return names_of(substances); }

}  // namespace rekindle::mitsuba
