// A compiled program for the tests to recover schemas from. It is never run.
#include "shop/order.pb.h"

int main() {
    return shop::Order::descriptor()->field_count();
}
