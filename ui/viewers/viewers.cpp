#include "ui/viewers/viewers.h"

#include "proto/document/lens/series.h"
#include "ui/shell/workspace.h"
#include "ui/viewers/histogram_chart.h"
#include "ui/viewers/image_gallery.h"
#include "ui/viewers/json_view.h"
#include "ui/viewers/natural_view.h"

#include <QBoxLayout>

namespace pg {
namespace {

/// A viewer that is one widget, and one call to make it show a node.
template <typename Widget>
class PlainView final : public ValueView {
public:
    using Show = void (*)(Widget&, const Node&);

    explicit PlainView(Show show) : m_widget(new Widget), m_show(show) {
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(m_widget);
    }

    void showNode(DocumentSession& /*session*/, const Node& node) override { m_show(*m_widget, node); }

private:
    Widget* m_widget;
    Show m_show;
};

ValueView* createImageView() {
    return new PlainView<ImageGallery>(
        [](ImageGallery& gallery, const Node& node) { gallery.showImagesIn(node); });
}

ValueView* createHistogramView() {
    return new PlainView<HistogramChart>(
        [](HistogramChart& chart, const Node& node) { chart.setBuckets(histogramIn(node)); });
}

} // namespace

void installViewers(Workspace& workspace) {
    workspace.addValueViewer({QObject::tr("Picture"), 30,
                              [](const Node& node) { return imageIn(node).has_value(); }, createImageView});
    workspace.addValueViewer({QObject::tr("Histogram"), 30,
                              [](const Node& node) { return !histogramIn(node).empty(); },
                              createHistogramView});
    workspace.addValueViewer(jsonViewer());
    workspace.addValueViewer(naturalViewer());
}

} // namespace pg
