#include "proto/lenses/registry.h"

#include "proto/document/lens.h"

/// Declares the function that a lens's file defines, and adds the lens that it makes.
#define PG_ADD_LENS(make)                                                                                    \
    extern std::shared_ptr<const Lens> make();                                                               \
    registry->add(make())

namespace pg {

std::shared_ptr<const LensRegistry> builtinLenses() {
    static const auto lenses = [] {
        const auto registry = std::make_shared<LensRegistry>();
        PG_ADD_LENS(makeTimeLens);
        PG_ADD_LENS(makeWrapperLens);
        PG_ADD_LENS(makeStructLens);

        PG_ADD_LENS(makeTfSummaryLens);
        PG_ADD_LENS(makeTfTensorLens);
        PG_ADD_LENS(makeTfConstantLens);
        PG_ADD_LENS(makeTfCollectionLens);
        PG_ADD_LENS(makeTfNamesLens);
        PG_ADD_LENS(makeTfObjectLinksLens);
        PG_ADD_LENS(makeTfSignatureLens);
        PG_ADD_LENS(makeTfGraphCheckLens);
        PG_ADD_LENS(makeTfOverviewLens);
        PG_ADD_LENS(makeTfSavedModelFilesLens);
        PG_ADD_LENS(makeTfEventLens);
        PG_ADD_LENS(makeTfEventGraphsLens);
        PG_ADD_LENS(makeTfProjectorLens);

        PG_ADD_LENS(makeOnnxSummaryLens);
        PG_ADD_LENS(makeOnnxTensorLens);
        PG_ADD_LENS(makeOnnxConstantLens);
        PG_ADD_LENS(makeOnnxNamesLens);
        PG_ADD_LENS(makeOnnxGraphCheckLens);
        PG_ADD_LENS(makeOnnxOverviewLens);
        return registry;
    }();
    return lenses;
}

} // namespace pg
