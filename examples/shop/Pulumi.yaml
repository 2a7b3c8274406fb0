name: shop
runtime: nodejs
description: A program with mistakes that no type checker reports
