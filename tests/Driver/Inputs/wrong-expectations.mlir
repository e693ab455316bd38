one

// -----

// expected-warning @+1 {{'two'}}
two

// -----

// expected-remark {{nothing}}
