// The floor for launch times: a Qt window with nothing in it.

#include <QApplication>
#include <QMainWindow>

#include <cstdio>

namespace {

class EmptyWindow : public QMainWindow {
    void paintEvent(QPaintEvent*) override { std::fputs("first paint\n", stderr); }
};

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    EmptyWindow window;
    window.resize(1200, 800);
    window.show();
    return QApplication::exec();
}
