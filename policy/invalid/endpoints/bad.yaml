apiVersion: v1
kind: Endpoints
metadata:
  name: shop
subsets:
  - addresses:
      - ip: db.example.com
    ports:
      - port: 5432
