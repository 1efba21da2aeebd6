#pragma once

int next_number(int number);
