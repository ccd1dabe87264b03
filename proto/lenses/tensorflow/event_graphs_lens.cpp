#include "proto/document/lens.h"
#include "proto/document/lens/check_lens.h"
#include "proto/lenses/support/fields.h"
#include "proto/lenses/tensorflow/types.h"
#include "proto/schema/schema_set.h"

namespace pg {
namespace {

/// Opens and checks the graphs that an event holds as bytes.
class TfEventGraphsLens final : public Lens, public CheckLens {
public:
    std::vector<std::string> subjects() const override {
        return inTfPackages(
            {"Event", "Event.graph_def", "Event.meta_graph_def", "TaggedRunMetadata.run_metadata"});
    }

    std::string nestedType(const Node& bytes) const override { return typeInField(bytes.name()); }

    void check(const Level& message, const LensCheck& check) const override {
        const Fields event(message);
        for (const char* name : {"graph_def", "meta_graph_def"}) {
            const Item* graph = event.item(name);
            if (!graph || graph->type->type != ValueType::Bytes || graph->flaw != Flaw::None)
                continue;
            if (const MessageType* type = message.body().type->schemas().find(typeInField(name)))
                check.enter(*graph, *type);
        }
    }

private:
    static std::string typeInField(std::string_view name) {
        return name == "graph_def"        ? "tensorflow.GraphDef"
               : name == "meta_graph_def" ? "tensorflow.MetaGraphDef"
                                          : "tensorflow.RunMetadata";
    }
};

} // namespace

std::shared_ptr<const Lens> makeTfEventGraphsLens() {
    return std::make_shared<const TfEventGraphsLens>();
}

} // namespace pg
